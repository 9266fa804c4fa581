"""CSV and TSV."""

import csv
import io
from collections import Counter
from itertools import islice
from pathlib import Path

from neuroboard_eval.bank.grid import Row, even_rows


def delimited_rows(text: str, path: Path) -> list[Row]:
    csv.field_size_limit(2**31 - 1)

    def fit(separator: str) -> int:
        rows = islice(csv.reader(io.StringIO(text[:2_000_000]), delimiter=separator), 200)
        widths = Counter(len(row) for row in rows if len(row) > 1)
        return max(widths.values(), default=0)

    reader = csv.reader(io.StringIO(text), delimiter=max("\t;,|", key=fit))
    return even_rows([Row(n, [c.strip() for c in cells]) for n, cells in enumerate(reader, 1)])
