"""A slim copy of the typeface. Cutting a whole one down for each PDF would double the time."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

from fontTools.subset import Options, Subsetter
from fontTools.ttLib import TTFont
from matplotlib.font_manager import FontProperties, findfont

from neuroboard_eval.report.charts.lettering import font

Fonts = Callable[[str, float, bool], FontProperties]
"""The font for a text, given its size and whether it is bold."""

_USUAL = frozenset(map(chr, range(0x20, 0x100))) | frozenset("–−†“”’")
_TABLES = "GlyphOrder head hhea maxp OS/2 hmtx cmap loca glyf name post"


def slim_fonts(folder: Path) -> Fonts:
    """Fonts that last as long as `folder`. Text in other scripts gets the whole typefaces."""

    @cache
    def file(bold: bool) -> Path:
        with TTFont(str(findfont(font(10, bold))), recalcTimestamp=False) as face:
            for table in set(face.keys()) - set(_TABLES.split()):
                del face[table]
            subsetter = Subsetter(Options(glyph_names=True, hinting=False, name_IDs=["*"]))
            subsetter.populate(text="".join(_USUAL))
            subsetter.subset(face)
            face.save(path := folder / f"{'bold' if bold else 'regular'}.ttf")
        return path

    @cache
    def slim(size: float, bold: bool) -> FontProperties:
        properties = font(size, bold).copy()
        properties.set_file(file(bold))
        return properties

    return lambda text, size, bold: (slim if _USUAL.issuperset(text) else font)(size, bold)
