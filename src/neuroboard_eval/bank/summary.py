"""What `neuroboard check` says that it read."""

from collections import Counter
from collections.abc import Iterable

from neuroboard_eval.bank.doubts import key_is_longest
from neuroboard_eval.bank.draft import LETTERS
from neuroboard_eval.bank.labels import categories
from neuroboard_eval.bank.model import PARTS, Bank, Part


def describe(bank: Bank) -> dict[str, str]:
    """Facts by heading, for a bank with at least one question."""
    items = bank.items
    pictured = [item for item in items if item.images]
    parts = {part: sum(part in item.parts for item in items) for part in PARTS}
    automatic = sum(item.automatic_parts for item in items)
    shown = categories(bank)
    others = dict.fromkeys(name for item in items for name in item.labels if name not in shown)
    chance = sum(1 / len(item.options) for item in items) / len(items)
    longest = sum(map(key_is_longest, items)) / len(items)
    facts = {
        "Subspecialty": _by_label(item.subspecialty for item in items)
        or _unread("subspecialty", shown),
        "Images": f"in {len(pictured):,} of {len(items):,}" if pictured else "none",
        "Modality": _by_label(item.modality for item in items)
        or _unread("modality", shown if pictured else []),
        "Vignette parts": _listed((part, count) for part, count in parts.items() if count)
        or "none",
        "Automatic parts": f"{automatic:,}, not yet edited" * bool(automatic),
        "Options": _listed(sorted(Counter(f"{len(item.options):2} in" for item in items).items())),
        "Key balance": _listed(sorted(Counter(LETTERS[item.answer] for item in items).items())),
        "Longest option": f"the key in {longest:.0%}; chance is {chance:.0%}",
        "Human accuracy": _listed(
            Counter("given for" for q in items if q.human_accuracy is not None).items()
        ),
        "Labels reported": ", ".join(shown),
        "Kept private": ", ".join(others),
        "Experiments": _experiments(len(items), len(pictured), parts),
        "Fingerprint": bank.fingerprint,
    }
    return {heading: fact for heading, fact in facts.items() if fact}


def _unread(field: str, labels: list[str]) -> str:
    return f"none; if a label below holds it, use --columns {field}:NAME" if labels else ""


def _experiments(questions: int, pictured: int, parts: dict[Part, int]) -> str:
    ablation = _listed((f"without {part}", count) for part, count in parts.items() if count)
    return "\n".join(
        [
            f"text_baseline, ensemble_vote: {questions:,}",
            f"multimodal: {f'{pictured:,}' if pictured else 'no, it needs images'}",
            f"ablation: {ablation or 'no, it needs vignette parts (see neuroboard sections)'}",
        ]
    )


def _by_label(labels: Iterable[str | None]) -> str:
    counts = Counter(labels)
    unlabelled = counts.pop(None, 0)
    named = [(str(label), count) for label, count in counts.most_common()]
    return _listed(named + [("(none)", unlabelled)] * bool(named and unlabelled))


def _listed(counts: Iterable[tuple[str, int]]) -> str:
    return ", ".join(f"{name.strip()} {count:,}" for name, count in counts)
