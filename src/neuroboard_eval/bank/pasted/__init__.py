"""Pictures pasted into a workbook, by the row that they belong to."""

import re
import zipfile
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

from neuroboard_eval.bank.files import read_bytes
from neuroboard_eval.bank.images import Picture, open_picture
from neuroboard_eval.bank.package import open_package
from neuroboard_eval.bank.pasted.ods import ods_placements
from neuroboard_eval.bank.pasted.placement import Placement
from neuroboard_eval.bank.pasted.xlsx import xlsx_placements
from neuroboard_eval.errors import UserError

# The headers of an XLS file's picture store (record 0xF001) and of its first entry (0xF007).
_XLS_PICTURE_STORE = rb"(?s)\x01\xf0.{6}\x07\xf0"


def pasted_pictures(
    workbook_path: Path, report: Callable[[str, int, str], None] | None = None
) -> dict[tuple[str, int], list[Picture]]:
    """The pictures of each sheet's name and row (from 1), from left to right.

    Args:
        workbook_path: An XLSX or ODS file. An XLS file with pictures is refused.
        report: Called with the sheet, the row and the reason for each picture that cannot be
            used. Without it, those raise one error together.
    """
    pictures: dict[tuple[str, int], list[Picture]] = defaultdict(list)
    faults = []
    opened: dict[object, Picture] = {}
    for place in sorted(_placements(workbook_path), key=lambda p: (p.sheet, p.row, p.order)):
        try:
            if place.fault:
                raise UserError(place.fault)
            if (key := (place.member, place.framing)) not in opened:
                opened[key] = open_picture(workbook_path, *key)
            pictures[place.sheet, place.row].append(opened[key])
        except UserError as error:
            faults.append((place.sheet, place.row, error.message))
    if report:
        for fault in faults:
            report(*fault)
    elif faults:
        name = workbook_path.name
        raise UserError("\n".join(f"{name}, sheet {s}, row {r}: {why}" for s, r, why in faults))
    return dict(pictures)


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
