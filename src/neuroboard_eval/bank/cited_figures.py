"""Whether a stem points to a picture. "Figure-of-eight" and "CT has shown a mass" do not."""

import re

_FIGURE = r"(?:figure(?![- ](?:of|eight|8))|picture|photograph|diagram|illustration|image\b(?!-))"
_STUDY = (
    r"(?:image|figure|picture|photo|\w*graph|\w+gram|illustration|exhibit|schematic|scan|mri|ct"
    r"|x-ray|film|ecg|ekg|eeg|tracing|recording|strip|slide|smear|specimen)s?\b"
)
_FORMS = (
    r"fig(?:ure|ura)?s?\.? ?\d",
    r"(?:figure|exhibit|image|panel)s? (?:[a-f1-9]|one|two)(?:[-,.;:)?*]| and | is | shows)",
    rf"(?:in|see|on|refer to) (?:the )?(?:first |second )?(?:{_FIGURE}|exhibit)",
    rf"the {_FIGURE}s? (?:shows?|demonstrates?|depicts?|illustrates?)\b",
    rf"(?:this|these|following) {_STUDY}(?! (?:finding|feature|change|sequence|modalit|pattern))",
    rf"(?:attached|accompanying|the provided) (?:\S+ ){{0,2}}{_STUDY}",
    rf"{_STUDY} (?:shown|pictured|depicted|below|above|provided|attached)\b(?! the)",
    rf"{_STUDY}[^.]{{0,60}} (?:is|are) (?:provided|attached|shown|displayed)\b(?! to| by)",
    r"(?:is|are|as) (?:shown|pictured|depicted)(?: here| below| above)?(?:[.,;)]"
    r"| in the (?!table))",
    r"(?:shown|pictured) here|(?:by|at|with) the (?:\w+ )?arrow(?:head)?s?\b",
    r"(?:figure|image|arrow)s?\)",
    r"(?:figura|imagen) (?:adjunta|mostrada)|siguiente (?:figura|imagen)",
)
# Each form holds one of these, and looking for them first is many times faster.
_CUES = (
    *("fig", "image", "pictur", "photo", "diagram", "illustr", "exhibit", "panel", "shown"),
    *("depict", "display", "provided", "attached", "accompany", "below", "above", "arrow"),
    *("this ", "these ", "following"),
)
_CITES = re.compile(rf"\b(?:{'|'.join(_FORMS)})")


def cites_figure(folded_stem: str) -> bool:
    for cue in _CUES:
        at = -1
        while (at := folded_stem.find(cue, at + 1)) >= 0:
            before = 0 if cue in ("this ", "these ", "following") else 90
            if _CITES.search(folded_stem, max(0, at - before), at + 50):
                return True
    return False
