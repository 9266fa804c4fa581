import openpyxl
import pytest
from click.testing import CliRunner
from exams import write_bank

from neuroboard_eval import load_bank
from neuroboard_eval.cli import main
from neuroboard_eval.results import load_results
from neuroboard_eval.results.record import record

# Five questions keyed A to E. All three systems choose A for q4, whose key is E.
ANSWERS = """id,model,repeat,reply
q0,zebra-1,1,Hmm pus
q0,yak-2,1,Hmm pus
q0,xerus-3,1,A
q1,zebra-1,1,A
q1,zebra-1,2,B
q1,yak-2,1,B
q1,xerus-3,1,"=1+1, says Xerus-3 by OpenAI"
q2,zebra-1,1,C
q2,yak-2,1,C
q2,yak-2,2,D
q2,yak-2,3,D
q2,xerus-3,1,C
q3,zebra-1,1,D
q3,yak-2,1,D
q3,xerus-3,1,D
q4,zebra-1,1,A
q4,yak-2,1,A
q4,xerus-3,1,A
"""


class Desk:
    """A folder of logs, and a person with a spreadsheet."""

    def __init__(self, folder):
        self.folder, self.logs, self.book = folder, folder / "logs", folder / "review.xlsx"

    def record(self, answers=ANSWERS):
        (self.folder / "answers.csv").write_text(answers, encoding="utf-8")
        record(self.folder / "answers.csv", load_bank(write_bank(self.folder)), self.logs)
        return self

    def review(self, *flags, fails=False):
        command = ["review", str(self.logs), *map(str, flags)]
        result = CliRunner().invoke(main, command, catch_exceptions=False)
        assert bool(result.exit_code) == fails, result.output
        return result.output

    def write(self, *flags):
        self.book.unlink(missing_ok=True)
        return self.review("-o", self.book, *flags)

    def apply(self, *flags, fails=False):
        return self.review("--apply", self.book, *flags, fails=fails)

    def rows(self, title):
        header, *rows = openpyxl.load_workbook(self.book)[title].values
        return [dict(zip(header, row, strict=True)) for row in rows if any(row)]

    def fill(self, title, case, decision, **others):
        """Types into the rows of question number `case`, or into an empty row for None."""
        book = openpyxl.load_workbook(self.book)
        header, *rows = book[title].rows
        named = [dict(zip((cell.value for cell in header), row, strict=True)) for row in rows]
        if case is None:
            found = [
                next(row for row in named if not row["Decision"].value and not row["Code"].value)
            ]
        else:
            found = [row for row in named if f"Abscess {case}" in (row["Options"].value or "")]
        assert found
        for row in found:
            for name, value in {"Decision": decision, **others}.items():
                row[name.replace("_", " ")].value = value
        book.save(self.book)

    def table(self):
        return load_results(self.logs).table.set_index(["model", "question_id"])

    def right(self):
        return self.table().groupby("model")["correct"].sum().to_dict()

    def files(self):
        return {path.name: path.read_bytes() for path in self.logs.glob("*.eval")}

    def log(self, system):
        return max(self.logs.glob(f"*{system}*.eval"), key=lambda path: path.stat().st_mtime)


@pytest.fixture
def empty_desk(tmp_path):
    return Desk(tmp_path)


@pytest.fixture
def desk(empty_desk):
    empty_desk.record().write()
    return empty_desk
