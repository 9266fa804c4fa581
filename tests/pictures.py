"""Small images, and workbooks with pasted ones."""

import base64
import io
import zipfile

import xlsxwriter
from PIL import Image


def marked(mode="RGB", size=(40, 20)):
    """Black, with a white top left quarter."""
    image = Image.new("L", size)
    image.paste(255, (0, 0, size[0] // 2, size[1] // 2))
    return image.convert(mode)


def encoded(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def tile(colour):
    return {"image_data": io.BytesIO(encoded(Image.new("RGB", (30, 30), colour)))}


def sent_bytes(picture, cache=None):
    return base64.b64decode(picture.data_uri(cache).partition(",")[2])


def sent(picture):
    return Image.open(io.BytesIO(sent_bytes(picture)))


def workbook(path, draw, rows=()):
    """One sheet, `bank`, of tall rows. `draw` is given the sheet."""
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet("bank")
        for number in range(8):
            sheet.set_row(number, 60)
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
        draw(sheet)
    return path


def rewrite(path, member, change):
    with zipfile.ZipFile(path) as package:
        parts = {name: package.read(name) for name in package.namelist()}
    parts[member] = change(parts[member])
    with zipfile.ZipFile(path, "w") as package:
        for name, content in parts.items():
            package.writestr(name, content)


def crop_and_mirror(path):
    """As Excel records cutting off the lower half of each picture, and flipping it sideways."""
    rewrite(
        path,
        "xl/drawings/drawing1.xml",
        lambda xml: xml.replace(b"<a:stretch>", b'<a:srcRect b="50000"/><a:stretch>').replace(
            b"<a:xfrm>", b'<a:xfrm flipH="1">'
        ),
    )
