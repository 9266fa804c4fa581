import gzip
import json

import pytest
from bank_files import EXPECTED, HEADER, ROWS, content, record, refusal, write_csv, write_text
from hypothesis import given, settings
from hypothesis import strategies as st

from neuroboard_eval.bank import load_bank
from neuroboard_eval.bank.sheets import find_header, read_sheets
from neuroboard_eval.errors import UserError


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("delimiter", ",;\t|")
def test_any_separator_and_encoding(tmp_path, encoding, delimiter):
    path = write_csv(tmp_path, [HEADER, *ROWS], encoding=encoding, delimiter=delimiter)
    assert content(load_bank(path)) == EXPECTED


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("clue", "µé°±×½’–")
def test_a_single_character_beyond_ascii_survives(tmp_path, encoding, clue):
    path = write_csv(tmp_path, [["id", "text"], ["1", f"5 {clue}g"]], encoding=encoding)
    assert read_sheets(path)[0].rows[1].cells[1] == f"5 {clue}g"


def test_another_alphabet_in_a_windows_encoding_is_refused(tmp_path):
    path = write_csv(tmp_path, [HEADER, ["Какой нерв поражен?", *ROWS[0][1:]]], encoding="cp1251")
    assert "Save the file as UTF-8" in refusal(path)


CELLS = st.text('ab ,;"\n\té|', min_size=1, max_size=12).map(lambda text: f"x{text}y")


@settings(derandomize=True, max_examples=80, deadline=None)
@given(st.lists(st.lists(CELLS, min_size=3, max_size=3), max_size=5), st.sampled_from(",;\t"))
def test_cells_come_back_as_written(tmp_path_factory, rows, delimiter):
    rows = [["one", "two", "three"], *rows]
    path = write_csv(tmp_path_factory.getbasetemp(), rows, delimiter=delimiter)
    assert [row.cells for row in read_sheets(path)[0].rows] == rows


def test_rows_are_numbered_as_in_a_spreadsheet_and_the_header_is_found(tmp_path):
    rows = [["Replies"], [], ["Question ID", "Reply"], ["1", "two\nlines"], ["2", "x" * 10**6]]
    (sheet,) = read_sheets(write_csv(tmp_path, rows))
    assert [row.number for row in sheet.rows] == [1, 3, 4, 5]
    assert find_header(sheet, ["question_id", "reply"], at_least=2) == 1
    assert find_header(sheet, ["model"]) is None
    assert len(sheet.rows[3].cells[1]) == 10**6


def test_an_open_quote_does_not_swallow_the_next_row(tmp_path):
    path = write_text(tmp_path, 'id,text,key\n1,"open, and on,A\n2,"shut",B\n', "t.csv")
    with pytest.raises(UserError, match="row 2: A quotation mark"):
        read_sheets(path)
    assert read_sheets(path, keep_faults=True)[0].rows[2].cells == ["2", "shut", "B"]


def test_quotes_that_belong_to_the_text_are_kept(tmp_path):
    path = write_text(tmp_path, 'id\ttext\n1\t"Worst ever" pain\n', "t.tsv")
    assert read_sheets(path)[0].rows[1].cells[1] == '"Worst ever" pain'


RECORDS = [record(question=row[0], options=row[1:5], answer=row[5]) for row in ROWS]


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(RECORDS),
        json.dumps(RECORDS, indent=2),
        json.dumps({"title": "Mock exam", "questions": RECORDS}),
        json.dumps({"title": "Mock exam", "questions": RECORDS}, indent=0),
        json.dumps({"spine": RECORDS[:1], "tumor": RECORDS[1:]}, indent=1),
        json.dumps({f"q{n}": r for n, r in enumerate(RECORDS)}),
        "\n".join(json.dumps(r, indent=2) for r in RECORDS),
        "```json\n// mine\n" + ",\n\n".join(map(json.dumps, RECORDS)) + "\n```",
    ],
)
def test_shapes_of_json(tmp_path, text):
    assert content(load_bank(write_text(tmp_path, text, "bank.json"))) == EXPECTED


def test_json_numbers_stay_as_typed(tmp_path):
    text = '{"question": "Which dose?", "options": [1.50, 30, true, "007"], "answer": "A"}'
    assert load_bank(write_text(tmp_path, text, "b.jsonl")).items[0].options == [
        "1.50",
        "30",
        "true",
        "007",
    ]


def test_a_broken_line_spoils_only_itself(tmp_path):
    lines = [json.dumps(RECORDS[0]), json.dumps(RECORDS[1])[:-9], "7", json.dumps(RECORDS[2])]
    path = write_text(tmp_path, "\n".join(lines), "bank.jsonl")
    assert "row 2: This is not valid JSON" in refusal(path)
    bank = load_bank(path, skip_bad=True)
    assert ([item.id for item in bank.items], bank.skipped) == (["1", "4"], 2)


def test_a_broken_list_names_its_line(tmp_path):
    assert "line 3" in refusal(write_text(tmp_path, '[\n{"a": 1}\n{"a": 2}]', "bank.json"))


def test_gzip(tmp_path):
    packed = tmp_path / "bank.CSV.gz"
    packed.write_bytes(gzip.compress(write_csv(tmp_path, [HEADER, *ROWS]).read_bytes()))
    assert content(load_bank(packed)) == EXPECTED
