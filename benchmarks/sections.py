"""How often the offline labeller agrees with reference labels on MedQA vignettes.

    python benchmarks/sections.py medqa_5options_test.jsonl [--errors tuning]

The file is MedQA's US test set with five options (Jin et al., 2020). `sections_labels.csv` gives a
line of it and, for each sentence, its character offsets and a letter: history, exam, labs or
neither. The sentences are model-labelled, and no clinician has checked them. The held-out ones were
labelled after the rules were written and before the labeller had been run on them.
"""

import argparse
import csv
import json
import re
import time
from collections import Counter
from pathlib import Path

from neuroboard_eval.answers.wilson import wilson
from neuroboard_eval.bank.vignette.labeller import LABELS, label_sentences
from neuroboard_eval.bank.vignette.stem import pieces


def letters(stem: str) -> str:
    """The labeller's letter for each character of a stem."""
    spans = pieces(stem)
    marked = ["n"] * len(stem)
    labels = label_sentences([stem[start:end] for start, end in spans])
    for (start, end), label in zip(spans, labels, strict=True):
        marked[start:end] = label[0] * (end - start)
    return "".join(marked)


def share(name: str, pairs: list[tuple[str, str]]) -> None:
    right = sum(wanted == given for wanted, given in pairs)
    low, high = wilson(right, len(pairs))
    print(f"  {name}: {right}/{len(pairs)} = {right / len(pairs):.1%} ({low:.1%} to {high:.1%})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("medqa", type=Path)
    parser.add_argument("--errors", choices=["tuning", "held-out"], help="print disagreements")
    arguments = parser.parse_args()
    with arguments.medqa.open(encoding="utf-8") as lines:
        stems = [json.loads(line)["question"] for line in lines]
    with Path(__file__).with_name("sections_labels.csv").open(encoding="utf-8") as lines:
        reference = list(csv.DictReader(lines))

    for name in ("tuning", "held-out"):
        everything, prose, vignettes = [], [], []
        for row in (row for row in reference if row["set"] == name):
            stem = stems[int(row["line"]) - 1]
            marked, pairs = letters(stem), []
            for start, end, wanted in re.findall(r"(\d+)-(\d+)(\w)", row["sentences"]):
                # A sentence that the labeller cut in two counts as its longer piece.
                [(given, _)] = Counter(marked[int(start) : int(end)]).most_common(1)
                pairs.append((wanted, given))
                sentence = stem[int(start) : int(end)]
                if sentence.endswith("."):
                    prose.append((wanted, given))
                if given != wanted and arguments.errors == name:
                    print(f"line {row['line']}: {given}, not {wanted}: {sentence}")
            everything += pairs
            vignettes.append(all(wanted == given for wanted, given in pairs))
        print(f"{name}: {len(vignettes)} vignettes, {sum(vignettes)} with every sentence right")
        share("all sentences", everything)
        share("without lead-ins and table rows", prose)
        for label in LABELS:
            share(f"{label} found", [pair for pair in everything if pair[0] == label[0]])
            share(f"{label} right", [pair for pair in everything if pair[1] == label[0]])

    started = time.process_time()
    for stem in stems:
        letters(stem)
    print(f"{(time.process_time() - started) / len(stems) * 1000:.1f} ms of CPU a question")


if __name__ == "__main__":
    main()
