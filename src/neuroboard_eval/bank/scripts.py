"""Raised and lowered text, which would otherwise turn 10⁹ into 109."""

_RAISED = dict(zip("0123456789+-−()", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁽⁾", strict=True))
_LOWERED = dict(zip("0123456789", "₀₁₂₃₄₅₆₇₈₉", strict=True))


def scripted(text: str, position: str) -> str:
    """The text as Unicode shows it in a `superscript` or `subscript` position."""
    forms = _RAISED if position.startswith("super") else _LOWERED if "sub" in position else None
    if forms is None or not all(char in forms or char.isspace() for char in text):
        return text
    return "".join(forms.get(char, char) for char in text)
