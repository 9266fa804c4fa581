"""What is taken from a user, and what the strictest provider takes."""

from neuroboard_eval.errors import UserError

MAX_PIXELS = 64_000_000
MAX_FRAMES = 16

# Anthropic refuses a side over 8,000 pixels, and an image over 5 MB once it is in base64.
MAX_SENT_SIDE = 8_000
MAX_SENT_BYTES = 3_740_000


def check_extent(width: int, height: int, frames: int = 1) -> None:
    """Refuse an image from its header, before any pixel is decoded."""
    if frames > MAX_FRAMES:
        raise UserError(
            f"is a series of more than {MAX_FRAMES} frames. Save those that the question is about."
        )
    if width * height * frames > MAX_PIXELS:
        raise too_many_pixels()


def too_many_pixels() -> UserError:
    return UserError(f"has more than {MAX_PIXELS // 10**6} million pixels. Save a smaller copy.")
