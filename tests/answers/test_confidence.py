import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from neuroboard_eval.answers import read_confidence


@pytest.mark.parametrize(
    "statement",
    [
        *["Confidence: 85%", "confidence = 85 %", "**Confidence:** 85%", "**Confidence**: 85"],
        *["Confidence: 0.85", "Confidence: .85", "Confidence: 0,85", "Confidence: 85/100"],
        *["Confidence: 8.5 out of 10", "Confidence level: ~85 percent", "Confidence: high (85%)"],
        *["Confidence:\n85%", "Confidence (0-100%): 85", "My confidence is 85%.", "0.85", "85%"],
        *['{"answer": "B", "confidence": 0.85}', '{"confidence": "85%"}', "I am 85% sure."],
        "The 95% confidence interval is wide, and 40% recur.\nConfidence: 85%",
        "<think>Confidence: 20%</think>Confidence: 85%",
    ],
)
def test_a_stated_confidence(statement):
    assert read_confidence(f"Answer: Meningioma\n{statement}") == pytest.approx(0.85)


@pytest.mark.parametrize(
    "reply",
    [
        *["", "85%", "Answer: 85%", "Answer:\n85%", "It recurs in 40% of cases.", "0.85"],
        "The answer is\n\n85%",
        *["Answer: with 95% confidence intervals", "Answer: a confidence level of 95%"],
        *["Confidence interval: 95%", "Confidence: high", "Confidence: <0-100>%"],
        *["Confidence: 70-80%", "Confidence: 150%", "Confidence: -5%", "Confidence: 8"],
        *["Confidence: 1", "Confidence: 60%\nConfidence: 90%", "<think>Confidence: 20%"],
    ],
)
def test_an_absent_or_ambiguous_confidence(reply):
    assert read_confidence(reply) is None


@settings(derandomize=True, max_examples=50)
@given(st.integers(0, 100))
def test_every_percentage(percent):
    assert read_confidence(f"Answer: 50%\nConfidence: {percent}%") == percent / 100
