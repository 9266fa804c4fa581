"""A workbook, by what the file really is: exports are often given the wrong extension."""

import gzip
from pathlib import Path

from neuroboard_eval.bank.delimited import delimited_rows
from neuroboard_eval.bank.files import is_gzipped, read_text, unreadable
from neuroboard_eval.bank.grid import Sheet
from neuroboard_eval.bank.ods import ods_sheets
from neuroboard_eval.bank.package import open_package
from neuroboard_eval.bank.xlsx import xlsx_sheets


def read_workbook(path: Path) -> list[Sheet]:
    try:
        with gzip.open(path) if is_gzipped(path) else path.open("rb") as stream:
            signature = stream.read(4)
    except (OSError, EOFError) as error:
        raise unreadable(path, error) from error
    if signature == b"\xd0\xcf\x11\xe0":
        from neuroboard_eval.bank.xls import xls_sheets

        return xls_sheets(path)
    if not signature.startswith(b"PK"):
        return [Sheet("", delimited_rows(read_text(path), path))]
    with open_package(path) as package:
        return (ods_sheets if "content.xml" in package.namelist() else xlsx_sheets)(package, path)
