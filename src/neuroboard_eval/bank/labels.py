"""Which of a bank's columns are categories that a published report may show."""

from neuroboard_eval.bank.model import Bank


def categories(bank: Bank) -> list[str]:
    """The label columns that are safe to log."""
    names = dict.fromkeys(name for item in bank.items for name in item.labels)
    values = {n: [i.labels[n] for i in bank.items if n in i.labels] for n in names}
    return [n for n, v in values.items() if 2 * len(set(v)) <= len(v) and max(map(len, v)) <= 40]
