"""Choosing the reader for a bank's file."""

import re
from pathlib import Path

from neuroboard_eval.bank.delimited import delimited_rows
from neuroboard_eval.bank.draft import Reading
from neuroboard_eval.bank.files import check_questions, format_of, is_gzipped, read_text, unreadable
from neuroboard_eval.bank.grid import Sheet
from neuroboard_eval.bank.layout import by_header
from neuroboard_eval.bank.sheets import TABLE_FORMATS, read_sheets
from neuroboard_eval.bank.tables import read_tables
from neuroboard_eval.errors import UserError

TEXT_FORMATS = (".txt", ".md", ".markdown", ".aiken")


def read_drafts(path: Path, mapping: dict[str, str], with_images: bool) -> Reading:
    """The setting `subspecialty:sheet` or `subspecialty:heading` names a label, not a column."""
    label = mapping.get("subspecialty", "")
    if label not in ("sheet", "heading"):
        return _read(path, mapping, with_images)
    reading = _read(path, {k: v for k, v in mapping.items() if k != "subspecialty"}, with_images)
    if not any(label in draft.labels for draft in reading.drafts):
        raise UserError(f"{path.name} has no {label}s for the setting columns to take as topics.")
    for draft in reading.drafts:
        draft.fields["subspecialty"] = draft.labels.pop(label, "")
    return reading


def _read(path: Path, mapping: dict[str, str], with_images: bool) -> Reading:
    kind = format_of(path)
    if kind in TABLE_FORMATS:
        sheets = read_sheets(path, keep_faults=True)
        if not (with_images and sheets and sheets[0].name) or is_gzipped(path):
            return read_tables(path, sheets, mapping, {})
        from neuroboard_eval.bank.pasted import pasted_pictures

        return read_tables(path, sheets, mapping, pasted_pictures(path))
    if kind == ".docx":
        return _word(path, mapping, with_images)
    if kind in TEXT_FORMATS:
        return _text(path, mapping)
    if not path.exists():
        raise unreadable(path, FileNotFoundError())
    formats = ", ".join((*TABLE_FORMATS, ".docx", *TEXT_FORMATS))
    what = "is a folder" if path.is_dir() else "is not in a format that can be read"
    raise UserError(f"{path.name or path} {what}. Give a file saved as one of {formats}.")


def _is_bank(sheet: Sheet, mapping: dict[str, str]) -> bool:
    layout = by_header(sheet, mapping)
    return layout is not None and layout.holds_questions()


def _text(path: Path, mapping: dict[str, str]) -> Reading:
    from neuroboard_eval.bank.lines import text_lines
    from neuroboard_eval.bank.numbered import read_numbered

    text = read_text(path)
    # Excel's "Unicode text" and a Markdown table are tables, whatever their extension.
    if _is_bank(Sheet("", delimited_rows(text[:20_000], path)), mapping) or mapping:
        rows = [
            row for row in delimited_rows(text, path) if row.fault or "".join(row.cells).strip("-:")
        ]
        return read_tables(path, [Sheet("", rows)], mapping, {})
    check_questions(path, len(re.findall(r"\n[ \t(*-]*[Aa][.)]", text)))
    return read_numbered(text_lines(text, is_markdown=format_of(path) != ".txt"), "line")


def _word(path: Path, mapping: dict[str, str], with_images: bool) -> Reading:
    from neuroboard_eval.bank.numbered import read_numbered
    from neuroboard_eval.bank.word import read_word

    lines, tables, pasted = read_word(path, lambda sheet: _is_bank(sheet, mapping), with_images)
    check_questions(path, sum(line.letter == 0 for line in lines))
    if not tables:
        return read_numbered(lines, "paragraph")
    reading, prose = read_tables(path, tables, mapping, pasted), read_numbered(lines, "paragraph")
    if prose.drafts:
        reading.drafts += prose.drafts
        reading.errors += prose.errors
        reading.warnings += prose.warnings
    return reading
