"""The one way from a user's bytes to text."""


def decode(content: bytes) -> str:
    """Reads UTF-8, UTF-16 with its byte-order mark, or else the Western Windows encoding."""
    from bs4.dammit import UnicodeDammit

    if not content:
        return ""
    # A fixed order, because statistical guessers misread a file whose only clue is one µ or é.
    return UnicodeDammit(content, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""
