"""From a file or a name to a checked bank."""

import json
from pathlib import Path

from neuroboard_eval.bank.model import PARTS, Bank, Part, Question, Span
from neuroboard_eval.bank.options import Columns
from neuroboard_eval.errors import UserError


def bundled(name: str) -> Path:
    """A file under `datasets`, which is inside the package in a wheel and above it in a checkout."""
    package = Path(__file__).resolve().parents[1]
    packaged = package / "datasets" / name
    return packaged if packaged.exists() else package.parents[1] / "datasets" / name


def load_bank(
    source: str | Path | None = None,
    *,
    columns: Columns | None = None,
    keys: str | None = None,
    images: str | Path | None = None,
    skip_bad: bool = False,
) -> Bank:
    """Reads and checks a bank."""
    from neuroboard_eval.bank import images as pictures
    from neuroboard_eval.bank.sheets import read_sheets

    sample = source in (None, "sample")
    path = bundled("sample/questions.jsonl") if sample else Path(str(source)).expanduser()
    header, *rows = read_sheets(path)[0].rows
    items = []
    for position, row in enumerate(rows, 1):
        cells = {name: cell for name, cell in zip(header.cells, row.cells, strict=True) if cell}
        take = cells.pop
        options = json.loads(take("options", "[]")) or [take(x) for x in "ABCDEFGHIJ" if x in cells]
        stem, key = take("question", ""), take("answer", "")
        if not stem or key not in [*"ABCDEFGHIJ"[: len(options)], *options]:
            raise UserError(f"{path.name}, row {row.number}: give a question and its answer.")
        texts = {part: take(part) for part in PARTS if part in cells}
        stem = " ".join([t for t in texts.values() if t.split("\n")[0] not in stem] + [stem])
        parts: dict[Part, tuple[Span, ...]] = {
            part: tuple((stem.index(s), stem.index(s) + len(s)) for s in text.split("\n"))
            for part, text in texts.items()
        }
        image = take("image", "") or take("images", "")
        items.append(
            Question(
                take("id", str(position)),
                stem,
                options,
                "ABCDEFGHIJ".index(key) if key in [*"ABCDEFGHIJ"] else options.index(key),
                subspecialty=take("subspecialty", None),
                modality=take("modality", None),
                images=tuple(pictures.ImageFinder(path, images).find(image)) if image else (),
                parts=parts,
                wrong_parts={p: take(f"wrong_{p}") for p in PARTS if f"wrong_{p}" in cells},
                explanation=take("explanation", None),
                human_accuracy=float(take("human_accuracy")) if "human_accuracy" in cells else None,
                labels=cells,
            )
        )
    return Bank("sample" if sample else path.name, items)
