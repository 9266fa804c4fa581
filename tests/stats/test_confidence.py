import numpy as np
import pytest
from scipy.stats import mannwhitneyu
from tables import cast, row, table

from neuroboard_eval.stats.confidence import calibration, calibration_bins, coverage

# Four answers at 0.9, three right; two at 0.6, one right; one right at 0.3; two with no signal.
STATED = [*zip("AAABABA", [0.9] * 4 + [0.6, 0.6, 0.3], strict=True), ("A", None), ("?", None)]
ROWS = table(row("m", i, cast(letter, confidence=c)) for i, (letter, c) in enumerate(STATED))


def test_a_worked_example():
    (one,) = calibration(ROWS).itertuples()
    assert (one.signal, one.n, one.without_signal) == ("confidence", 7, 2)
    assert one.brier == pytest.approx((3 * 0.01 + 0.81 + 0.16 + 0.36 + 0.49) / 7)
    assert one.ece == pytest.approx((4 * 0.15 + 2 * 0.1 + 0.7) / 7)
    assert one.overconfidence == pytest.approx(5.1 / 7 - 5 / 7)
    assert one.auroc == pytest.approx(mannwhitneyu([0.9] * 3 + [0.6, 0.3], [0.9, 0.6])[0] / 10)


def test_bins_are_closed_at_the_top():
    out = calibration_bins(ROWS)[["bin_high", "n", "accuracy"]]
    assert out.to_numpy().tolist() == [[0.3, 1, 1], [0.6, 2, 0.5], [0.9, 4, 0.75]]


def test_coverage_starts_from_every_question():
    out = coverage(ROWS)[["threshold", "kept", "referred", "accuracy"]].to_numpy()
    expected = [[0, 9, 0, 6 / 9], [0.3, 7, 2, 5 / 7], [0.6, 6, 3, 4 / 6], [0.9, 4, 5, 3 / 4]]
    assert out == pytest.approx(np.array(expected))


def test_only_ballots_for_the_voted_option_lend_it_confidence():
    ballots = cast("A", confidence=0.7) + cast("B", confidence=0.1) + cast("A", confidence=0.9)
    out = calibration_bins(table([row("m", 1, ballots)])).set_index("signal")
    assert out.loc["confidence", ["mean_signal", "bin_high"]].tolist() == [0.8, 0.8]


def test_accuracy_rises_when_split_votes_go_to_a_person():
    rows = table(row("m", i, c) for i, c in enumerate(["AAA", "AAA", "BBA", "AAB", "BCA", "AA-"]))
    out = coverage(rows)
    assert set(out["signal"]) == {"agreement"}
    assert list(out["coverage"]) == [1, 1, 0.8, 0.4]
    assert list(out["accuracy"]) == [0.6, 0.6, 0.75, 1]
