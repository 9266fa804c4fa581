import io
import zipfile

import numpy as np
import openpyxl
import pytest
from pictures import crop_and_mirror, encoded, marked, rewrite, sent, tile, workbook
from PIL import Image

from neuroboard_eval.bank.pasted import pasted_pictures
from neuroboard_eval.errors import UserError

RED, LIME, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)


def colours(path):
    found = pasted_pictures(path)
    return {place: [sent(p).getpixel((0, 0)) for _, p in row] for place, row in found.items()}


def test_floating_and_in_cell_pictures_go_to_their_rows_from_left_to_right(tmp_path):
    def draw(sheet):
        sheet.insert_image("E2", "x.png", tile(RED))
        sheet.embed_image("D2", "x.png", tile(LIME))
        sheet.insert_image("C2", "x.png", tile(BLUE))
        sheet.embed_image("D5", "x.png", tile(RED))
        sheet.embed_image("D6", "x.png", tile(LIME))

    assert colours(workbook(tmp_path / "b.xlsx", draw)) == {
        ("bank", 2): [BLUE, LIME, RED],
        ("bank", 5): [RED],
        ("bank", 6): [LIME],
    }


def test_a_picture_belongs_to_the_row_that_it_was_meant_for(tmp_path):
    def draw(sheet):  # Rows are 80 pixels tall, and a tile 30.
        sheet.insert_image("A1", "x.png", tile(RED) | {"y_offset": 75})
        sheet.insert_image("A3", "x.png", tile(LIME) | {"y_offset": 55})
        sheet.insert_image("A5", "x.png", tile(BLUE) | {"y_offset": 5, "y_scale": 9})

    found = colours(workbook(tmp_path / "b.xlsx", draw))
    assert found == {("bank", 2): [RED], ("bank", 3): [LIME], ("bank", 5): [BLUE]}


def test_each_sheet_has_its_own_pictures(tmp_path):
    book = openpyxl.Workbook()
    book.create_sheet("Spine & pain").add_image(
        openpyxl.drawing.image.Image(tile(RED)["image_data"]), "C7"
    )
    book.save(tmp_path / "b.xlsx")
    assert colours(tmp_path / "b.xlsx") == {("Spine & pain", 7): [RED]}


def test_a_crop_and_a_flip_are_applied_and_change_the_digest(tmp_path):
    scan = {"image_data": io.BytesIO(encoded(marked("L")))}
    path = workbook(tmp_path / "b.xlsx", lambda sheet: sheet.insert_image("A2", "x.png", scan))
    [(_, whole)] = pasted_pictures(path)["bank", 2]
    crop_and_mirror(path)
    [(_, framed)] = pasted_pictures(path)["bank", 2]
    assert np.asarray(sent(framed)).tolist() == [[0] * 20 + [255] * 20] * 10
    assert framed.digest != whole.digest


def test_unusable_pictures_are_reported_with_their_rows(tmp_path):
    def draw(sheet):
        for cell, colour in (("A2", RED), ("A4", LIME), ("A6", BLUE)):
            sheet.insert_image(cell, "x.png", tile(colour))
        sheet.insert_textbox("A4", "→", {"width": 10, "height": 10})
        sheet.insert_textbox("F6", "A note beside the picture")

    path = workbook(tmp_path / "b.xlsx", draw)
    rewrite(path, "xl/media/image1.png", lambda _: b"\1\0\0\0" + bytes(36) + b" EMF" + bytes(60))
    unreadable, covered, fine = (row[0][1] for row in pasted_pictures(path).values())
    assert "not a readable" in unreadable and "A shape" in covered
    assert sent(fine).getpixel((0, 0)) == BLUE


def test_no_pictures(tmp_path):
    assert pasted_pictures(workbook(tmp_path / "b.xlsx", lambda sheet: None)) == {}


def test_pictures_in_an_xls_file_are_not_dropped_silently(tmp_path):
    (tmp_path / "b.xls").write_bytes(b"\xd0\xcf\x11\xe0 \x1f\0\x01\xf0\x90\0\0\0\x62\0\x07\xf0")
    with pytest.raises(UserError, match="Save it as XLSX"):
        pasted_pictures(tmp_path / "b.xls")


def ods(path, style=""):
    def frame(name, y):
        image = f'<d:image x:href="{name}"/>'
        return f'<d:frame d:style-name="g" s:x="130pt" s:y="{y}" s:height="1cm">{image}</d:frame>'

    with zipfile.ZipFile(path, "w") as package:
        for name, colour in (("red", RED), ("blue", BLUE)):
            package.writestr(name, encoded(Image.new("RGB", (9, 9), colour)))
        package.writestr(
            "content.xml",
            '<doc xmlns:d="d" xmlns:s="s" xmlns:t="t" xmlns:x="x">'
            '<s:style s:name="tall"><s:row s:row-height="2cm"/></s:style>'
            f'<s:style s:name="g"><s:graphic {style}/></s:style>'
            f'<t:table t:name="bank"><t:shapes>{frame("blue", "4.1cm")}</t:shapes>'
            '<t:table-column t:number-columns-repeated="9"/>'
            '<t:table-row t:style-name="tall" t:number-rows-repeated="4"/>'
            '<t:table-row t:style-name="tall"><t:table-cell t:number-columns-repeated="4"/>'
            f"<t:table-cell>{frame('red', '0cm')}</t:table-cell>"
            "</t:table-row></t:table></doc>",
        )
    return path


def test_ods_pictures_anchored_to_a_cell_or_to_the_page(tmp_path):
    assert colours(ods(tmp_path / "b.ods")) == {("bank", 3): [BLUE], ("bank", 5): [RED]}
    cropped = pasted_pictures(ods(tmp_path / "b.ods", 's:clip="rect(0cm, 0cm, 1.2cm, 0cm)"'))
    [(column, fault)] = cropped["bank", 5]
    assert column == 6 and "is cropped" in fault
    assert cropped["bank", 3][0][0] == 2
