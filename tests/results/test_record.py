import csv
import gzip
import json

import openpyxl
import pandas as pd
import pytest
from click.testing import CliRunner
from exams import MODEL, metrics, question, right, run, write_bank
from inspect_ai.log import read_eval_log

from neuroboard_eval import load_bank, text_baseline
from neuroboard_eval.cli import main
from neuroboard_eval.errors import UserError
from neuroboard_eval.results import load_results
from neuroboard_eval.results.record import record


@pytest.fixture
def enter(tmp_path):
    """Records a CSV, given with `|` between its rows, against five questions keyed A to E."""

    def enter(text, name="answers.csv", questions=5, images=0, **settings):
        (tmp_path / name).write_text(text.replace("|", "\n"), encoding="utf-8")
        bank = load_bank(write_bank(tmp_path, questions, images))
        return record(tmp_path / name, bank, tmp_path / "logs", **settings)

    return enter


@pytest.fixture
def choices(tmp_path):
    """Each model's answers as letters, with `-` for missing and `?` for unread."""

    def letter(row):
        return "-" if row.missing else "?" if pd.isna(row.choice) else "ABCDE"[row.choice]

    def choices(condition="text"):
        table = load_results(tmp_path / "logs").table
        models = table[table["condition"] == condition].groupby("model")
        return {model: "".join(map(letter, rows.itertuples())) for model, rows in models}

    return choices


def test_the_ensemble_study_is_reproduced(tmp_path):
    counts = {"Mistral": 133, "Gemini": 138, "Claude": 142, "AtlasGPT": 145, "Ensemble": 146}
    rows = [
        [f"q{n}", *("ABCDE"[(n + (n >= count)) % 5] for count in counts.values())]
        for n in range(150)
    ]
    with (tmp_path / "answers.csv").open("w", newline="") as file:
        csv.writer(file).writerows([["id", *counts], *rows])
    logs, bank, out = str(tmp_path / "logs"), str(write_bank(tmp_path, 150)), tmp_path / "report"
    for command in (
        ["record", str(tmp_path / "answers.csv"), "--bank", bank, "--log-dir", logs],
        ["report", logs, "-o", str(out)],
    ):
        result = CliRunner().invoke(main, command, catch_exceptions=False)
        assert result.exit_code == 0, result.output

    omnibus = pd.read_csv(out / "tables/omnibus.csv").iloc[0]
    assert omnibus["anova_f"] == pytest.approx(3.360814, abs=1e-6)
    assert omnibus["anova_p"] == pytest.approx(0.0097233, abs=1e-7)
    pairs = pd.read_csv(out / "tables/pairwise.csv").itertuples()
    found = {" ".join(sorted((pair.model_a, pair.model_b))): pair.p_t_test for pair in pairs}
    assert found == pytest.approx(
        {
            "Gemini Mistral": 0.3302601729,
            "Claude Mistral": 0.0604165219,
            "AtlasGPT Mistral": 0.0077584909,
            "Ensemble Mistral": 0.0031690629,
            "Claude Gemini": 0.3562079582,
            "AtlasGPT Gemini": 0.0809571913,
            "Ensemble Gemini": 0.0399514968,
            "AtlasGPT Claude": 0.3966349897,
            "Claude Ensemble": 0.2400133133,
            "AtlasGPT Ensemble": 0.7360656439,
        },
        abs=1e-9,
    )
    assert pd.read_csv(out / "tables/operations.csv")["latency_median"].isna().all()


@pytest.mark.parametrize(
    "text",
    [
        "id,model,reply|q0,x,A|q1,x,Chordoma 1|q2,x,|q3,x,Hmm",
        "Results, March||Question ID;System;Response;answer|Q0;x;A;A|Q1;x;C;B|Q3;x;Hmm;D|;;;",
        "id,x|q0,A|q1,C|q2,|q3,Hmm|id,x|q0,A",
        ",id,question,Correct answer,Subspecialty,x,x correct,Notes|0,q0,Case,A,Spine,A,1,red"
        "|1,q1,Case,B,Tumor,C,0,blue|2,q3,Case,D,Tumor,Hmm,0,red",
        "id,A,B,x|q0,Abscess 0,Bleeding 0,A|q1,Abscess 1,Bleeding 1,C|q3,Abscess 3,Bleeding 3,Hmm",
        "id,x|q0,A|q1,C|q2,NA|q3,Hmm|q4,#N/A",
        "id,model,answer|q0,x,A|q1,x,C|q3,x,Hmm",
        "Q#,Official answer,x's answer,Agree?|SPINE,,,|q0,A,A,yes|q1,B,C,no|q3,D,Hmm,no"
        "|Total correct,,1,|,Accuracy,33%,",
        ",,x,,y,|No.,Answer,Answer,Correct?,Answer,Correct?|q0,A,A,1,,|q1,B,C,0,,|q3,D,Hmm,0,,",
    ],
)
def test_layouts_agree_and_what_is_absent_is_missing(enter, choices, text):
    done = enter(text)
    assert choices() == {"x": "AC-?-"}
    log = read_eval_log(done.logs[0].location)
    assert log.eval.model == "recorded/x"
    assert [metrics(log)[name] for name in ("n", "correct", "missing")] == [3, 1, 2]


def test_workbooks_and_packed_lines(tmp_path, choices):
    bank = load_bank(write_bank(tmp_path, [question(n, id=f"00{n}") for n in range(3)]))
    book = openpyxl.Workbook()
    for name, letter in (("x", "A"), ("y", "B")):
        sheet = book.create_sheet(name)
        for row in (["id", "reply"], [0, letter], [1.0, letter], ["2.0", letter]):
            sheet.append(row)
    book.save(tmp_path / "a.xlsx")
    line = json.dumps({"id": 1, "model": "z", "reply": "Let me see.\nAnswer: D"})
    (tmp_path / "a.jsonl.gz").write_bytes(gzip.compress(line.encode()))
    for name in ("a.xlsx", "a.jsonl.gz"):
        record(tmp_path / name, bank, tmp_path / "logs")
    assert choices() == {"x": "AAA", "y": "BBB", "z": "-D-"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("id,x|q0,A|q9,B|q8,C", r"(?s)row 3: .* no id 'q9'.*row 4"),
        ("id,x|q0,A|,B", "row 3: no id"),
        ("name,x|q0,A", "no `id` column"),
        ("id,x|q0,", "no replies"),
        ("id,reply|q0,A", "--model"),
        ("id,model,said|q0,x,A", "no `reply` column"),
        ("id,model,answer,picked|q0,x,A,B", "no `reply` column"),
        ("id,answer|q0,A", "no replies. Columns not read in answers.csv: answer"),
        ("id,x,x|q0,A,B", "two columns named 'x'"),
        ("id,model,reply|q0,x,A|q1,,B", "row 3: this reply has no model"),
        ("id,model,reply|q0,x,A|q0,x,B", "row 3: .*row 2.*`repeat`"),
        ("id,model,reply|q0,gpt,A|q1,GPT,B", "differ only in case"),
        ("id,condition,x|q0,text,A|q0,pictures,A", "row 3: there is no condition 'pictures'"),
        ("id,condition,x|q0,multimodal,A|q1,multimodal,A", "row 3: `multimodal` does not apply"),
        ("id,condition,x|q0,shuffled,A", "option_order"),
        ("id,repeat,x|q0,-1,A", "row 2: the repeat"),
        ("id,latency,x|q0,-3,A", "row 2: the latency"),
        ("id,x|q0,1|q1,2|q2,4", "--numbers"),
        ("id,x|q0,0|q1,5", "--numbers"),
        ("id,x|q0,0|q1,1", "look like marks.*--numbers"),
        ("id,x|q0,Correct|q1,Incorrect", "marks were not read: x"),
        ("id,x|1,A|2,B", "no id '1'"),
        ("id,x|q0,A|Total,B", "no id 'Total'"),
        ("id,x,stars|q0,A,1|q1,B,5", "--numbers"),
    ],
)
def test_a_bad_table_writes_nothing(enter, tmp_path, text, message):
    with pytest.raises(UserError, match=message):
        enter(text, images=1)
    assert not (tmp_path / "logs").exists()


@pytest.mark.parametrize("form", ["{}", "Q{}"])
def test_a_question_number_may_be_dressed_otherwise(enter, choices, form):
    bank = [question(n, id=form.format(n + 1)) for n in range(4)]
    enter("id,x|1,A|q2,B|Question 3,C|4.,D", questions=bank)
    assert choices() == {"x": "ABCD"}


def test_a_column_that_may_be_no_system_is_pointed_out(enter):
    rows = "".join(f"|q{n},{'ABCDE'[n % 5]},A,A" for n in range(20))
    first, second = enter(f"id,Board,Majority vote,x{rows}", questions=20).notes
    assert "Board matches the key" in first
    assert "Majority vote counts as a model" in second


def test_na_may_be_an_option(enter, choices):
    enter("id,x|q0,N/A", questions=[question(0, options=["Left", "N/A"])])
    assert choices() == {"x": "B"}


def test_numbers(enter, choices):
    enter("id,one|q0,1|q1,5.0|q2,I cannot answer that.", "one.csv")
    enter("id,zero|q0,0|q1,4", "zero.csv")
    enter("id,told|q0,1|q1,2", "told.csv", numbers="from0")
    assert choices() == {"one": "AE?--", "zero": "AE---", "told": "BC---"}


def test_numbers_that_are_options(enter, choices):
    bank = [question(n, options=["2", "3", "4", "5", "6"]) for n in range(2)]
    with pytest.raises(UserError, match="--numbers"):
        enter("id,x|q0,2|q1,5", questions=bank)
    enter("id,value|q0,2|q1,6", "text.csv", questions=bank)
    enter("id,place|q0,2|q1,5", "place.csv", questions=bank, numbers="from1")
    assert choices() == {"value": "AE", "place": "BE"}


def test_repeats_are_voted_in_their_own_order(enter, choices, tmp_path):
    enter(
        "id,model,repeat,reply,latency|q0,x,2,B,1.5|q0,x,1,A,|q1,x,1,A,2 s|q1,x,2,B,NA|q1,x,3,B,0"
        "|q2,x,1,C,250 ms|q2,x,2,,"
    )
    assert choices() == {"x": "AB---"}
    cast = load_results(tmp_path / "logs").table["ballots"][:3]
    assert [[b.latency for b in ballots] for ballots in cast] == [
        [None, 1.5], [2, None, None], [0.25, None],
    ]  # fmt: skip


def test_conditions(enter, choices):
    done = enter(
        "id,condition,option_order,x|q0,,,A|q0,Multimodal,,B|q1,multimodal,,|q0,No exam,,C"
        "|q0,shuffled,EDCBA,A",
        images=1,
    )
    found = [choices(name)["x"] for name in ("text", "multimodal", "no_exam", "shuffled")]
    assert found == ["A----", "B", "C----", "E----"]
    assert "base64" not in read_eval_log(done.logs[1].location).model_dump_json()


def test_names(enter, choices):
    names = ["org/x:1", "../up", "A", "a", "Dr. Núñez <b>", "模型" * 100]
    names.append("/home/private/x")
    done = enter(f"id,{','.join(names)}|q0{',A' * len(names)}")
    assert "private" not in done.logs[-1].location.rpartition("logs")[2]
    assert choices() == dict.fromkeys(names, "A----")
    assert len({log.location.casefold() for log in done.logs}) == len(names)


def test_model_names_or_picks(enter, choices):
    enter("id,answer|q0,B", "one.csv", models=["me"])
    enter("id,key,other|q0,C,D", "two.csv", models=["key"])
    assert choices() == {"me": "B----", "key": "C----"}


def test_answers_typed_beside_a_copy_of_the_bank(enter, choices):
    bank = [question(n, block="Morning", LLM="B") for n in range(2)]
    stem = bank[1]["question"]
    enter(f"question,block,answer,LLM,mumbler|{stem},Morning,B,B,Hmm", questions=bank)
    assert choices() == {"LLM": "-B", "mumbler": "-?"}


def test_recording_again(enter, choices, tmp_path):
    enter("id,x,y|q0,A,A|q1,B,B")
    again = enter("id,y,x|q1,B,B|q0,A,A")
    assert [(log.new, log.counts["correct"]) for log in again.logs] == [(False, 2)] * 2
    assert len(list((tmp_path / "logs").glob("*.eval"))) == 2

    enter("id,x|q0,|q2,C", "more.csv")
    assert choices()["x"] == "ABC--"
    corrected = enter("id,x,y|q0,E,A|q1,,B")
    assert choices() == {"x": "E-C--", "y": "AB---"}
    assert [log.new for log in corrected.logs] == [True, False]
    assert "1 changed; 1 dropped" in corrected.notes[0]
    enter("id,x|q3,D")
    assert choices()["x"] == "E-CD-"


def test_a_recording_stays_apart_from_the_model_of_its_name(enter, choices, server, tmp_path):
    server.behaviour = right
    run(text_baseline(bank=str(write_bank(tmp_path)), repeats=1), tmp_path / "logs")
    enter(f"id,{MODEL}|q0,E")
    assert choices() == {MODEL: "ABCDE", f"{MODEL} [source=recorded]": "E----"}
