"""Pasting pictures into the labelled workbook with their own bytes and their crop.

XlsxWriter can do neither for every format, so it draws one placeholder, which is replaced here.
"""

import io
import zipfile
from pathlib import Path

from PIL import Image

from neuroboard_eval.bank.images import Picture
from neuroboard_eval.bank.images.decode import open_image
from neuroboard_eval.bank.images.framing import SIDES, WHOLE

_SIDE = 1_200_000  # The longer side of a thumbnail: a little under the height of its row.
_XMLNS = "http://schemas.openxmlformats.org"
_RELATIONS = f"{_XMLNS}/officeDocument/2006/relationships"


def placeholder() -> io.BytesIO:
    file = io.BytesIO()
    Image.new("L", (1, 1)).save(file, "PNG")
    return file


def write_with_pictures(
    plain: io.BytesIO, path: Path, rows: list[list[Picture]], column: int
) -> None:
    """Copy the workbook `plain` to `path`, with each row's pictures side by side in `column`."""
    anchors: list[str] = []
    links, types = [], set()
    with zipfile.ZipFile(plain) as source, zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as out:
        for row, pictures in enumerate(rows, 1):
            for position, picture in enumerate(pictures):
                number, data = len(anchors) + 1, picture.original()
                kind, shape = _kind_and_shape(data, picture)
                out.writestr(f"xl/media/picture{number}.{kind}", data, zipfile.ZIP_STORED)
                types.add(kind)
                links.append(
                    f'<Relationship Id="rId{number}" Type="{_RELATIONS}/image" '
                    f'Target="../media/picture{number}.{kind}"/>'
                )
                side = _SIDE // len(pictures)
                size = tuple(round(side * length / max(shape)) for length in shape)
                anchors.append(_anchor(picture, number, (row, column, position * side), size))
        declared = "".join(
            f'<Default Extension="{kind}" ContentType="image/{kind}"/>'
            for kind in sorted(types - {"png"})
        )
        replaced = {
            "[Content_Types].xml": source.read("[Content_Types].xml")
            .decode()
            .replace("<Default", f"{declared}<Default", 1),
            "xl/drawings/drawing1.xml": f'<wsDr xmlns="{_XMLNS}/drawingml/2006/spreadsheetDrawing" '
            f'xmlns:a="{_XMLNS}/drawingml/2006/main" xmlns:r="{_RELATIONS}">'
            f"{''.join(anchors)}</wsDr>",
            "xl/drawings/_rels/drawing1.xml.rels": "<Relationships "
            f'xmlns="{_XMLNS}/package/2006/relationships">{"".join(links)}</Relationships>',
        }
        for name in source.namelist():
            if not name.startswith("xl/media/"):
                out.writestr(name, replaced.get(name) or source.read(name))


def _kind_and_shape(data: bytes, picture: Picture) -> tuple[str, tuple[float, float]]:
    image = open_image(data)
    left, top, right, bottom = picture.framing.crop
    kind = "jpeg" if image.format == "MPO" else str(image.format).lower()
    return kind, (image.width * (WHOLE - left - right), image.height * (WHOLE - top - bottom))


def _anchor(picture: Picture, number: int, place: tuple[int, ...], size: tuple[int, ...]) -> str:
    (row, column, offset), framing = place, picture.framing
    extent = 'cx="{}" cy="{}"'.format(*size)
    crop = " ".join(f'{side}="{cut}"' for side, cut in zip(SIDES, framing.crop, strict=True))
    return (
        f"<oneCellAnchor><from><col>{column}</col><colOff>{offset}</colOff><row>{row}</row>"
        f"<rowOff>0</rowOff></from><ext {extent}/><pic><nvPicPr>"
        f'<cNvPr id="{number + 1}" name="Picture {number}"/><cNvPicPr/></nvPicPr><blipFill>'
        f'<a:blip r:embed="rId{number}"/><a:srcRect {crop}/><a:stretch><a:fillRect/></a:stretch>'
        f'</blipFill><spPr><a:xfrm rot="{framing.turn}" flipH="{framing.mirrored:d}" '
        f'flipV="{framing.flipped:d}"><a:off x="0" y="0"/><a:ext {extent}/></a:xfrm>'
        '<a:prstGeom prst="rect"><a:avLst/></a:prstGeom></spPr></pic><clientData/></oneCellAnchor>'
    )
