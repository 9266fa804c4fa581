"""Pictures pasted into a workbook, by the cell that they belong to."""

import re
import zipfile
from collections import defaultdict
from functools import cache
from pathlib import Path

from neuroboard_eval.bank.draft import Pasted
from neuroboard_eval.bank.files import read_bytes
from neuroboard_eval.bank.images import Framing, Picture, open_picture
from neuroboard_eval.bank.package import open_package
from neuroboard_eval.bank.pasted.ods import ods_placements
from neuroboard_eval.bank.pasted.placement import Placement
from neuroboard_eval.bank.pasted.xlsx import xlsx_placements
from neuroboard_eval.errors import UserError

# The headers of an XLS file's picture store (record 0xF001) and of its first entry (0xF007).
_XLS_PICTURE_STORE = rb"(?s)\x01\xf0.{6}\x07\xf0"


def pasted_pictures(path: Path) -> Pasted:
    """The pictures of an XLSX or ODS file. An XLS file with pictures is refused."""

    @cache
    def opened(member: str, framing: Framing) -> Picture | str:
        try:
            return open_picture(path, member, framing)
        except UserError as error:
            return error.message

    pasted: Pasted = defaultdict(list)
    for place in sorted(_placements(path), key=lambda p: (p.row, p.column, p.order)):
        picture = place.fault or opened(place.member, place.framing)
        pasted[place.sheet, place.row].append((place.column, picture))
    return pasted


def _placements(path: Path) -> list[Placement]:
    if not zipfile.is_zipfile(path):
        if re.search(_XLS_PICTURE_STORE, read_bytes(path)):
            raise UserError(
                f"{path.name} has pasted pictures, which cannot be read from the old XLS format. "
                "Save it as XLSX."
            )
        return []
    with open_package(path) as package:
        is_ods = "content.xml" in package.namelist()
        return list(ods_placements(package) if is_ods else xlsx_placements(package))
