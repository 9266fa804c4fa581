from collections import Counter

import pytest
from exams import metrics, question, right, run, write_bank
from hypothesis import given, settings
from hypothesis import strategies as st

from neuroboard_eval import (
    Condition,
    UserError,
    View,
    ablation,
    experiment,
    load_bank,
    multimodal,
    read_answer,
    results_table,
    shuffled,
    text_baseline,
)
from neuroboard_eval.bank import Bank, Question
from neuroboard_eval.evals.conditions import built_in
from neuroboard_eval.evals.paper import pilot_ids
from neuroboard_eval.evals.prompts import ANSWER_ONLY, render
from neuroboard_eval.evals.shuffle import movable, shuffled_order


def stems(name, bank):
    show = built_in(name, bank).show
    return [view and view.stem for view in map(show, bank.items)]


def test_an_ablation_cuts_its_part_and_nothing_else():
    stem = "A man.  He fell.\n\nHe is weak. Sodium is low. He is pale. Why?"
    parts = {"history": ((8, 16),), "exam": ((18, 29), (45, 56))}
    bank = Bank("b", [Question("1", stem, ["x", "y"], 0, parts=parts)])
    assert stems("no_history", bank) == ["A man.\n\nHe is weak. Sodium is low. He is pale. Why?"]
    assert stems("no_exam", bank) == ["A man.  He fell.\n\nSodium is low. Why?"]
    assert stems("no_labs", bank) == [None]


def test_a_bank_that_cannot_support_an_experiment_says_what_to_do(tmp_path):
    bank = write_bank(tmp_path)
    with pytest.raises(UserError, match="neuroboard sections"):
        ablation(bank, withhold="labs")
    with pytest.raises(UserError, match="`image` column"):
        multimodal(bank)


def test_an_injected_error_is_the_users_text_or_another_questions(tmp_path):
    rows = [question(0, wrong_exam="All is well."), question(1), question(2)]
    own, borrowed, _ = stems("wrong_exam", load_bank(write_bank(tmp_path, rows)))
    assert own == "Case 0 is seen. Symptom 0 began today. All is well. What is the cause?"
    assert "Symptom 1" in borrowed
    assert "Sign 1" not in borrowed
    assert "Sign 0" in borrowed or "Sign 2" in borrowed


def test_a_wrong_image_is_of_the_same_modality_where_there_is_one(tmp_path):
    rows = [question(number) for number in range(5)]
    write_bank(tmp_path, rows, images=5)
    for row, modality in zip(rows, ["CT", "MRI", "CT", "MRI", "Histology"], strict=True):
        row["modality"] = modality
    bank = load_bank(write_bank(tmp_path, rows))
    donors = [built_in("wrong_image", bank).show(item).facts["donor"] for item in bank.items]
    assert donors[:4] == ["q2", "q3", "q0", "q1"]
    assert donors[4] != "q4"


def test_shuffling_spreads_keys_over_positions():
    options = ["w", "x", "y", "z", "v"]
    places = Counter(shuffled_order(f"Stem {n}", options, 0).index(0) for n in range(200))
    assert len(places) == 5
    assert min(places.values()) > 25


@pytest.mark.parametrize(
    ("options", "count"),
    [
        (["x", "y", "z", "None of the above"], 3),
        (["x", "y", "All of the above are true", "None of these"], 2),
        (["x", "y", "z", "Ninguna de las anteriores"], 3),
        (["x", "y", "All of the above", "z"], 0),
        (["x", "y", "z", "Both A and B"], 0),
        (["x", "y", "z", "(a), (b) and (c)"], 0),
        (["x", "y", "Options 1 and 2"], 0),
        (["A", "B", "AB", "O"], 0),
        (["C5 and C6", "Vitamin B12", "A lesion above the tentorium", "Hepatitis B"], 4),
    ],
)
def test_options_that_refer_to_others_keep_their_meaning(options, count):
    assert movable(options) == count


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.text(max_size=12), min_size=2, max_size=10), st.integers(0, 20))
def test_an_order_is_a_permutation(options, repeat):
    assert sorted(shuffled_order("Stem", options, repeat)) == list(range(len(options)))


def test_shuffled_ballots_are_voted_in_the_banks_positions(server, tmp_path):
    server.behaviour = right
    found = metrics(run(shuffled(write_bank(tmp_path)), tmp_path))
    assert (found["accuracy"], found["consistency"]) == (1, 1)
    for ballots in results_table(tmp_path)["ballots"]:
        assert len({ballot.position for ballot in ballots}) == 3


def test_a_pilot_keeps_each_subspecialtys_share():
    names = ["Spine"] * 300 + ["Tumor"] * 150 + ["Pain"] * 50
    items = [Question(f"{name}{n}", "?", ["x", "y"], 0, name) for n, name in enumerate(names)]
    chosen = pilot_ids(Bank("b", items), 50)
    assert Counter(id[:4] for id in chosen) == {"Spin": 30, "Tumo": 15, "Pain": 5}
    assert chosen == pilot_ids(Bank("b", items[::-1]), 50)


def test_braces_stay_text():
    prompt = render('{"a": 1} {question}\n{options}', "Is {options} {0}?", ["{question}", "b"])
    assert prompt == '{"a": 1} Is {options} {0}?\nA. {question}\nB. b'


def test_options_that_are_letters_are_asked_for_with_their_own_letter():
    assert "whole line" in render(ANSWER_ONLY, "Which group?", ["O", "A", "B"])
    assert read_answer("C. B", ["O", "A", "B"]).choice == 2
    assert "whole line" not in render(ANSWER_ONLY, "Which label?", ["A", "B", "C"])


def test_a_template_from_a_file(server, tmp_path):
    template = tmp_path / "prompt.txt"
    template.write_text("Réponds: {question}\n{options}", encoding="utf-8")
    run(text_baseline(write_bank(tmp_path, 1), 1, template=template), tmp_path)
    assert server.requests[0].prompt.startswith("Réponds: Case 0")
    with pytest.raises(UserError, match="lacks {options}"):
        text_baseline(write_bank(tmp_path, 1), template="{question}")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"repeat": 1}, "mean `repeats`"),
        ({"repeats": 0}, "whole number"),
        ({"withhold": "x"}, "labs"),
    ],
)
def test_a_wrong_argument_is_refused(tmp_path, arguments, message):
    with pytest.raises(UserError, match=message):
        ablation(write_bank(tmp_path, 1), **arguments)


def test_a_condition_of_ones_own(server, tmp_path):
    shouted = Condition("shouted", lambda item: View(item.question.upper()))
    run(experiment(shouted, bank=write_bank(tmp_path, 1), repeats=1), tmp_path)
    assert "CASE 0 IS SEEN" in server.requests[0].prompt
    assert results_table(tmp_path)[["condition", "baseline"]].values.tolist() == [
        ["shouted", "text"]
    ]
