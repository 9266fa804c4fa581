"""Models against each other."""

from collections.abc import Iterator
from math import isnan

from neuroboard_eval.report import wording as w
from neuroboard_eval.report.charts.heatmap import Cell, heatmap
from neuroboard_eval.report.document import Figure, Finding, Part, Record, Table, tabulate
from neuroboard_eval.report.evidence import Evidence
from neuroboard_eval.report.sections import shared as s

_FAMILY = "all pairs under each condition"


def comparisons(evidence: Evidence) -> Iterator[Part]:
    for condition in evidence.main:
        if pairs := [row for row in evidence.rows("pairwise", condition=condition) if row.n]:
            yield Finding(" ".join(_sentences(evidence, condition, pairs)))
            yield _matrix(evidence, condition, pairs)
    yield _omnibus(evidence)
    for condition in evidence.main:
        yield _pairs(evidence, condition)


def _sentences(evidence: Evidence, condition: str, pairs: list[Record]) -> Iterator[str]:
    lead, found = w.capital(w.under(condition)), s.significant(pairs)
    if len(pairs) == 1:
        a, b = evidence.name(pairs[0].model_a), evidence.name(pairs[0].model_b)
        verdict = "differed" if found else "did not differ"
        yield f"{lead}, {a} and {b} {verdict} significantly:"
        yield f"the first minus the second was {s.difference_phrase(pairs[0])}."
    else:
        voted = any({row.model_a, row.model_b} & {*evidence.ensembles} for row in pairs)
        yield (
            f"{lead}, {len(found) or 'none'} of {len(pairs)} pairs"
            f"{', ensembles included,' * voted} differed significantly after correction."
        )
        for test in evidence.rows("omnibus", condition=condition):
            if not isnan(test.p):
                verdict = "differed" if test.p < w.ALPHA else "did not differ significantly"
                yield (
                    f"Taken together, the {test.models} ranked models {verdict} (Cochran's "
                    f"Q = {w.number(test.cochran_q, 1)}, {w.p_phrase(test.p, 'P')}; "
                    f"{w.count(test.n, 'question')})."
                )
        yield from _leader(evidence, condition, pairs)
    if evidence.margin:
        same = sum(row.equivalent is True for row in pairs)
        yield (
            f"Equivalence within {w.percent(evidence.margin)} points was shown for {same} of "
            f"{w.count(len(pairs), 'pair')}."
        )


def _leader(evidence: Evidence, condition: str, pairs: list[Record]) -> Iterator[str]:
    """Whom the first model is shown to beat. An ensemble has a section of its own."""
    ranking = evidence.rows("ranking", condition=condition, set_apart=False, model=evidence.models)
    if len(ranking) < 2 or not s.significant(pairs):
        return
    first, *rest = (row.model for row in ranking)
    beaten = {row.model_b for row in s.significant(pairs, 1) if row.model_a == first}
    beaten |= {row.model_a for row in s.significant(pairs, -1) if row.model_b == first}
    if level := [evidence.name(model) for model in rest if model not in beaten]:
        yield (
            f"The highest-scoring model, {evidence.name(first)}, was not shown to be better than "
            f"{w.listed(level, 4, 'or')}."
        )
    else:
        yield f"Every other ranked model scored significantly lower than {evidence.name(first)}."


def _matrix(evidence: Evidence, condition: str, pairs: list[Record]) -> Figure | None:
    if len(pairs) < 3:
        return None
    ranked = [row.model for row in evidence.rows("ranking", condition=condition)]
    order = list(dict.fromkeys(ranked + evidence.order))
    places = 1 if len(order) <= 14 else 0
    cells = {}
    for row in pairs:
        a, b = sorted((row.model_a, row.model_b), key=order.index)
        value = row.difference if a == row.model_a else -row.difference
        text = w.points(value, places) + w.stars(row.p_holm)
        cells[evidence.name(a), evidence.name(b)] = Cell(value, text)
    names = [evidence.name(model) for model in order]
    columns = [name for name in names if any(column == name for _, column in cells)]
    return Figure(
        "pairwise" if condition == evidence.main[0] else "pairwise_multimodal",
        f"Differences between models {w.under(condition)}",
        "The row's accuracy minus the column's, in percentage points, on the questions that both "
        f"have (n = {w.span(row.n for row in pairs)}). {w.STARS}, by the mid-p McNemar test with "
        f"Holm's correction over {len(pairs)} pairs.",
        heatmap(cells, names, columns, s.difference_axis("Row minus column")),
    )


def _omnibus(evidence: Evidence) -> Table | None:
    counted = evidence.rows("omnibus_with_ensembles")
    note = (
        "Cochran's Q respects the pairing of answers by question. The one-way ANOVA is the "
        "ensemble study's test, and treats them as independent; SS is its sum of squares."
    )
    if counted:
        note += (
            " An ensemble is not independent of its members, so rows that count ensembles are "
            "for comparison with that study only."
        )
    return tabulate(
        "Tests of all models together",
        note,
        "omnibus omnibus_with_ensembles" if counted else "omnibus",
        evidence.rows("omnibus") + counted,
        {
            "Condition": s.condition_of,
            **s.counts(models="Models", n="n"),
            "Cochran's Q": lambda r: w.number(r.cochran_q, 2) if hasattr(r, "p") else w.EMPTY,
            "P": lambda r: w.p_value(r.p) if hasattr(r, "p") else w.EMPTY,
            "SS between": lambda r: w.number(r.ss_between, 3),
            "SS within": lambda r: w.number(r.ss_within, 3),
            "ANOVA F (df)": lambda r: (
                f"{w.number(r.anova_f, 2)} ({r.df_between:.0f}, {r.df_within:.0f})"
            ),
            **s.p_values(anova_p="ANOVA P"),
        },
        by=lambda row: "" if hasattr(row, "p") else "With ensembles counted as models",
    )


def _pairs(evidence: Evidence, condition: str) -> Table | None:
    rows = evidence.rows("pairwise", condition=condition)
    return tabulate(
        f"All pairs of models {w.under(condition)}",
        f"A minus B. {s.paired_note(_FAMILY)} The detectable difference is the smallest that would "
        "be found 80% of the time. The t test is the ensemble study's: pooled variance, unpaired.",
        "pairwise",
        rows,
        {
            "Model A": lambda row: evidence.name(row.model_a),
            "Model B": lambda row: evidence.name(row.model_b),
            **s.counts(n="n"),
            **s.tested(),
            "Detectable": lambda row: w.percent(row.detectable),
            **s.EQUIVALENCE,
            **s.p_values(p_t_test="t test, P", p_t_bonferroni="t test, Bonferroni P"),
        },
        supplementary=len(rows) > 15,
    )
