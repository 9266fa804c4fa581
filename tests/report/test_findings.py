"""The words claim what the tests support, and the Methods what the logs record."""

from dataclasses import replace
from math import inf

import pytest
import tables
from tables import results, row, scored, table

from neuroboard_eval.answers import Ballot
from neuroboard_eval.errors import UserError
from neuroboard_eval.evals import prompts
from neuroboard_eval.report import wording
from neuroboard_eval.report.compose import compose
from neuroboard_eval.report.page import page_bytes
from neuroboard_eval.report.word import word_bytes
from neuroboard_eval.report.write import weigh
from neuroboard_eval.results.model import LeftOut


def said(document, title):
    section = next(s for s in (*document.results, *document.methods) if s.title == title)
    texts = (getattr(block, "text", block) for block in section.blocks)
    return " ".join(section.findings + [text for text in texts if isinstance(text, str)])


def right(count, n=100):
    return [1] * count + [0] * (n - count)


def test_a_lead_is_claimed_only_over_models_that_the_test_separates():
    models = (scored(name, right(count)) for name, count in (("c", 40), ("a", 80), ("b", 78)))
    document = compose(weigh(results(table(*models))))
    assert "to 80.0% (80 of 100; 95% CI 71.1 to 86.7) for a." in said(document, "Accuracy")
    compared = said(document, "Models compared")
    assert "2 of 3 pairs differed" in compared
    assert "The highest-scoring model, a, was not shown to be better than b." in compared
    assert "Equivalence" not in compared
    assert "trio" not in said(document, "Ensembles")


def test_a_change_has_its_direction_and_automatic_labels_are_disclosed():
    counts = {"text": 70, "no_history": 50, "no_exam": 69, "no_labs": 90}
    study = results(table(*(scored("m", right(n), condition=c) for c, n in counts.items())))
    document = compose(weigh(replace(study, bank=replace(study.bank, automatic_parts=1))))
    for words in (
        "history lowered the accuracy of m: 50.0% against 70",
        "examination did not significantly change the accuracy of m: 69.0% against 70",
        "results raised the accuracy of m: 90.0% against 70",
    ):
        assert words in said(document, "Ablation")
    assert "labelled automatically" in said(document, "Questions")


def test_a_limited_run_and_a_failed_model_are_told_apart_and_disclosed():
    marks = {"a": right(16, 20), "b + a": right(4, 20), "cut": right(9, 18), "dead": [None] * 20}
    rows = table(*(scored(name, its) for name, its in marks.items()))
    document = compose(weigh(results(rows, ensembles={"vote": ("b + a", "a")})))
    accuracy = said(document, "Accuracy")
    assert "(16 of 18;" in accuracy and "only the questions that every ranked model" in accuracy
    assert "Every answer of dead is missing" in accuracy
    assert "not shown to beat chance (20%)" in accuracy
    assert not [caution for caution in document.cautions if "Set apart" in caution]
    scoring = said(document, "Scoring and exclusions")
    assert "only a part of the questions was put to cut." in scoring
    assert "in order, b + a and a; their answers were taken from their own logs" in scoring
    outsider = "different from the best model outside it, cut: −27.8 points (95% CI −50.9 to −5.3;"
    assert outsider in said(document, "Ensembles")


def test_what_is_left_out_is_named():
    study = results(table(scored("m", [1, 1, None, None])), left_out=[LeftOut("old.eval", "Why.")])
    bank = replace(study.bank, skipped=3)
    document = compose(weigh(replace(study, bank=bank)))
    assert document.left_out == [("old.eval", "Why.")]
    assert {"Pairs of models", "Ablation", "Latency"} <= {item.what for item in document.absent}
    assert "Models compared" not in [section.title for section in document.results]
    assert "3 rows to be skipped" in " ".join(document.cautions)
    assert "(2 of 4), and not counted as wrong" in said(document, "Scoring and exclusions")


def test_only_a_setting_known_to_be_dropped_is_called_unsent():
    study = results(table(*(scored(name, [1, 0]) for name in ("claude", "gpt", "local", "mock"))))
    sent = {
        "claude": {"claude": {"max_tokens": 2048}},
        "gpt": {"gpt": {"temperature": 0, "max_completion_tokens": 2048}},
        "local": {"local": {"do_sample": False, "max_new_tokens": 2048}},
        "mock": {},
    }
    runs = [replace(run, sent=sent[run.model], template=prompts.SCHEMA) for run in study.runs]
    runs[1] = replace(runs[1], requested=runs[1].requested | {"system_message": "9f3a1c"})
    document = compose(weigh(replace(study, runs=runs)))
    assert [text for text in document.cautions if "not sent" in text] == [
        "The setting temperature = 0 was requested but not sent for claude, so the provider's "
        "default applied."
    ]
    assert prompts.SCHEMA in said(document, "Prompts")
    assert "A system message was given to gpt." in said(document, "Prompts")
    assert "also requested system_message = (set)" in str(document.tables[-1].groups)


def test_nothing_is_claimed_of_how_imported_answers_were_gathered():
    document = compose(weigh(results(table(scored("AtlasGPT", [1, 0], kind="recorded")))))
    methods = said(document, "Models and settings")
    assert "gathered elsewhere" in methods
    assert "without any image" not in said(document, "Conditions")
    assert "2026" not in methods + str(document.tables[-1].groups)
    assert "Imported answers" in dict(document.to_supply)


def test_a_control_names_who_failed_it():
    fixed = [Ballot("m", "answered", choice, 2) for choice in range(5)]
    rows = [row("{m}", q, [fixed[q % 5]], condition="shuffled") for q in range(30)]
    document = compose(weigh(results(table(rows, scored("n", [1], condition="retrieval")))))
    assert "With the options shuffled, {m} preferred position C." in said(document, "Controls")
    assert "No reply of n cited a passage" in said(document, "Retrieval")


def test_no_questions_is_a_message():
    study = results(table(scored("m", [1])))
    with pytest.raises(UserError, match="withdrawn"):
        weigh(replace(study, table=study.table[:0], withdrawn=study.table))


def everywhere(ballots, models=2, questions=1):
    return table(
        row(f"m{m}", q, ballots, condition=condition, subspecialty=f"s{q % 2}", human_accuracy=0.5)
        for m in range(models)
        for q in range(questions)
        for condition in (*tables.CONDITIONS, "own")
    )


THIN = {
    "one question": lambda: everywhere("ABB"),
    "all right": lambda: everywhere("AAA", models=3, questions=10),
    "nothing readable": lambda: everywhere("?!~", questions=2),
    "all failed": lambda: everywhere("---", questions=2),
    "no shared question": lambda: table([row("a", 1, "A"), row("b", 2, "A"), row("c", 3, "B")]),
    "no baseline": lambda: table(*(scored(m, [1, 0], condition="no_exam") for m in "abc")),
    "only an ensemble": lambda: table([row("e", 1, "AAB", kind="ensemble", members=("x", "y"))]),
}


@pytest.mark.filterwarnings("error::RuntimeWarning", "error::FutureWarning")
@pytest.mark.parametrize("case", THIN)
def test_thin_results_print_no_empty_figure_as_a_number(case):
    frame = THIN[case]()
    ensembles = {"vote": ("m0", "m1")} if "m1" in set(frame["model"]) else {}
    study = results(frame, ensembles=ensembles, residents={"s0": 0.6})
    evidence = weigh(study, margin=0.05)
    for name, out in evidence.analysis.tables.items():
        assert out.empty == (name in evidence.analysis.unsupported)
        assert not out.isin([inf, -inf]).any(axis=None)
    document = compose(evidence)
    findings = " ".join(text for section in document.results for text in section.findings)
    assert wording.EMPTY not in findings
    for figure in document.figures:
        assert "nan" not in figure.caption.split()
    for shown in document.tables:
        assert not [
            c for rows in shown.groups.values() for r in rows for c in r if "nan" in c.lower()
        ]
    for section in document.results:
        section.blocks = [block for block in section.blocks if block not in document.figures]
    assert b"Methods" in page_bytes(document, {}, [])
    assert word_bytes(document, {}).startswith(b"PK")


@pytest.mark.parametrize(
    ("shown", "expected"),
    [
        (wording.percent(13 / 16), "81.3"),
        (wording.points(-0.0004), "0.0"),
        (wording.points(-0.125), "−12.5"),
        (wording.p_value(0.0499), "<0.05"),
        (wording.p_value(0.05), "0.050"),
        (wording.p_phrase(0.0002), "corrected P < 0.001"),
        (wording.stars(0.05) + wording.stars(float("nan")), ""),
        (wording.listed("abcde", 2), "a, b and 3 others"),
    ],
)
def test_wording(shown, expected):
    assert shown == expected
