"""Questions that are nearly the same, found without comparing every pair."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations

from rapidfuzz import fuzz

from neuroboard_eval.bank.draft import fold
from neuroboard_eval.bank.model import Question

_RAREST, _RECENT = 5, 8
_SAME_STEM, _SAME_OPTIONS = 90, 85
_NO_PUNCTUATION = bytes.maketrans(b".,;:?!()\"'", b" " * 10)


def near_duplicates(items: list[Question]) -> Iterator[tuple[int, int]]:
    """Each later question's index with an earlier one's: the same images, and nearly the same
    stem and options. Only questions that share two of their rarest words are compared.
    """
    stems = [fold(item.question) for item in items]
    options = [" ".join(sorted(map(fold, item.options))) for item in items]

    def words(index: int) -> set[bytes]:
        return set(f"{stems[index]} {options[index]}".encode().translate(_NO_PUNCTUATION).split())

    counts: Counter[bytes] = Counter()
    for index in range(len(items)):
        counts.update(words(index))
    # A word that occurs once is in no other question, so it cannot lead to one.
    rank = {word: (count, word) for word, count in counts.items() if count > 1}
    sharing: dict[tuple[object, ...], list[int]] = defaultdict(list)
    for index, item in enumerate(items):
        rarest = sorted(words(index) & rank.keys(), key=rank.__getitem__)[:_RAREST]
        images = "".join(image.digest for image in item.images)
        groups = [sharing[images, *pair] for pair in combinations(rarest, 2)]
        for other in sorted({other for group in groups for other in group[-_RECENT:]}):
            if fuzz.ratio(
                options[index], options[other], score_cutoff=_SAME_OPTIONS
            ) and fuzz.ratio(stems[index], stems[other], score_cutoff=_SAME_STEM):
                yield index, other
                break
        for group in groups:
            group.append(index)
