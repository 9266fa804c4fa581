import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from neuroboard_eval.answers import read_citations


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("Sources: [P1], [P3]", {1, 3}),
        ("It is dural [P1, P3][p4].", {1, 3, 4}),
        ("It is dural (P2).", {2}),
        ("It is dural [1], as passage 2 says.", {1, 2}),
        ("See passages 1, 2 and 5.", {1, 2, 5}),
        ("[P1-P3]", {1, 2, 3}),
        ("[P1]–[P3]", {1, 2, 3}),
        ("**Sources:** P1, P4", {1, 4}),
        ("Sources: 2, 3", {2, 3}),
        ("Sources: none", set()),
        ("Sources: Smith 2019, page 12", set()),
        ("The P1 segment joins P2.", set()),
        ("Answer: Posterior cerebral artery (P1)\nSources: [P2]", {2}),
        ("Answer: Precommunicating part (P1)\nSources: none", set()),
        ("The precommunicating (P1) segment", set()),
        ("<think>[P1] is no help.</think>Sources: [P2]", {2}),
    ],
)
def test_citations(reply, expected):
    assert read_citations(reply) == expected


@settings(derandomize=True, max_examples=50)
@given(st.sets(st.integers(1, 99), max_size=8))
def test_any_listed_passages(numbers):
    labels = ", ".join(f"[P{number}]" for number in numbers)
    assert read_citations(f"Answer: P1 segment\nSources: {labels}") == numbers
