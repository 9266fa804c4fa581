"""A question's pictures: finding them, checking them, and making them safe to send."""

from neuroboard_eval.bank.images.framing import Framing
from neuroboard_eval.bank.images.picture import Picture, open_picture

__all__ = ["Framing", "Picture", "open_picture"]
