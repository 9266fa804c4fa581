"""How a workbook or document shows a pasted picture."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

    from PIL.Image import Image

SIDES = "ltrb"
WHOLE = 100_000
DEGREE = 60_000


@dataclass(frozen=True)
class Framing:
    """A crop, then flips, then a turn, in the units of Office's DrawingML.

    Office keeps the whole original. What was cropped away is often a patient's name or a caption
    with the answer, and a flip changes the side of a lesion, so models get what the author saw.
    """

    crop: tuple[int, ...] = (0, 0, 0, 0)
    """How much is cut from the left, top, right and bottom, out of `WHOLE`."""
    mirrored: bool = False
    flipped: bool = False
    turn: int = 0
    """Clockwise, in units of which `DEGREE` make a degree."""

    @classmethod
    def of(cls, pic: "Element") -> Self:
        """The framing of a `pic` element from an XLSX or DOCX file."""
        crop, place = (
            {} if (found := pic.find(path)) is None else found.attrib
            for path in (".//{*}srcRect", ".//{*}xfrm")
        )
        return cls(
            crop=tuple(max(0, _share(crop.get(side, "0"))) for side in SIDES),
            mirrored=place.get("flipH") in ("1", "true"),
            flipped=place.get("flipV") in ("1", "true"),
            turn=int(place.get("rot", "0")) % (360 * DEGREE),
        )

    def box(self, size: tuple[int, int]) -> tuple[int, int, int, int]:
        """The pixels that the crop keeps of an image of this size."""
        left, top, right, bottom = (
            round(cut * length / WHOLE) for cut, length in zip(self.crop, size * 2, strict=True)
        )
        if left + right >= size[0] or top + bottom >= size[1]:
            raise ValueError("it is cropped to nothing")
        return left, top, size[0] - right, size[1] - bottom

    def apply(self, image: "Image") -> "Image":
        from PIL import Image, ImageOps

        image = image.crop(self.box(image.size))
        if self.mirrored:
            image = ImageOps.mirror(image)
        if self.flipped:
            image = ImageOps.flip(image)
        return image.rotate(
            -self.turn / DEGREE, Image.Resampling.BICUBIC, expand=True, fillcolor="white"
        )


AS_STORED = Framing()


def _share(text: str) -> int:
    """Strict Open XML writes "12.5%" where the usual kind writes "12500"."""
    return round(float(text[:-1]) * WHOLE / 100) if text.endswith("%") else int(text)
