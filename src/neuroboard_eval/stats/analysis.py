"""Every analysis that a results table supports."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import pandas as pd

from neuroboard_eval.errors import UserError
from neuroboard_eval.stats import (
    ablation,
    accuracy,
    conditions,
    confidence,
    controls,
    items,
    members,
    models,
    operations,
    positions,
    ranking,
    retrieval,
    review,
    trios,
)
from neuroboard_eval.stats import residents as people
from neuroboard_eval.stats.ensembles import with_ensembles
from neuroboard_eval.stats.frames import RUN
from neuroboard_eval.stats.notes import notes
from neuroboard_eval.stats.unsupported import REASONS

ALWAYS = ("accuracy", "pairwise", "omnibus", "conditions", "operations")


@dataclass(frozen=True)
class Analysis:
    """The tables of one study. docs/statistics.md lists their columns."""

    tables: dict[str, pd.DataFrame]
    """By CSV file stem. Those in `ALWAYS` are here even when they have no rows."""
    unsupported: dict[str, str]
    """For each table without rows, why."""
    notes: list[str]
    table: pd.DataFrame
    """The results table, sorted, with the named ensembles' rows."""
    display: dict[str, str]


def analyse(
    table: pd.DataFrame,
    *,
    ensembles: Mapping[str, Sequence[str]] | None = None,
    residents: Mapping[str, float] | None = None,
    withdrawn: pd.DataFrame | None = None,
    margin: float | None = None,
    hard_share: float = items.HARD_SHARE,
) -> Analysis:
    """Run every analysis on a results table.

    Args:
        table: One row for each model, condition and question.
        ensembles: For each name, the members to vote from their existing rows, in order.
        residents: The residents' mean score, from 0 to 1, by subspecialty.
        withdrawn: The rows of questions withdrawn in review, for the accuracy before it.
        margin: The difference within which two accuracies count as equivalent, such as 0.05.
        hard_share: The share of models that must miss a question for it to be hard.
    """
    keys = [*RUN, "question_id"]
    if table.duplicated(keys).any():
        raise UserError(
            "The results table has several rows for one model, condition and question, which "
            "would count the question twice. Keep one, or give the runs different model names."
        )
    table = with_ensembles(table, ensembles or {}).sort_values(keys, ignore_index=True)
    found = {
        "accuracy": accuracy.accuracy(table),
        "ranking": models.ranking(table),
        "accuracy_by_category": accuracy.accuracy_by_category(table),
        "accuracy_pooled": accuracy.accuracy_pooled(table),
        "errors_by_category": accuracy.errors_by_category(table),
        "flow": ranking.flow(table),
        "questions": accuracy.questions(table),
        "pairwise": models.pairwise(table, margin),
        "omnibus": models.omnibus(table),
        "omnibus_with_ensembles": models.omnibus_with_ensembles(table),
        "conditions": conditions.conditions(table, margin),
        "conditions_pooled": conditions.conditions_pooled(table),
        "images_by_category": conditions.images_by_category(table),
        "images_pooled": conditions.images_pooled(table),
        "ablation_ranking": ablation.ablation_ranking(table),
        "ablation_contrasts": ablation.ablation_contrasts(table),
        "prompt_styles": operations.prompt_styles(table),
        "residents": people.residents(table, residents),
        "residents_pooled": people.residents_pooled(table, residents),
        "residents_unmatched": people.residents_unmatched(table, residents),
        "items": items.items(table, hard_share),
        "hard_items": items.hard_items(table, hard_share),
        "suspected_keys": items.suspected_keys(table, hard_share),
        "operations": operations.operations(table),
        "tradeoffs": operations.tradeoffs(table),
        "ensembles": members.ensembles(table),
        "ensemble_members": members.ensemble_members(table),
        "best_trio": trios.best_trio(table),
        "trios": trios.trios(table),
        "calibration": confidence.calibration(table),
        "calibration_bins": confidence.calibration_bins(table),
        "coverage": confidence.coverage(table),
        "shuffled": positions.shuffled(table),
        "positions": positions.positions(table),
        "options_only": controls.options_only(table),
        "image_use": controls.image_use(table),
        "retrieval": retrieval.retrieval(table),
        "retrieval_vs_ensemble": retrieval.retrieval_vs_ensemble(table),
        "review": review.review(table, withdrawn),
        "harm": review.harm(table),
    }
    tables = {name: frame for name, frame in found.items() if len(frame) or name in ALWAYS}
    # A live ensemble's members may have no rows, and so no display name, of their own.
    display = {member: member for seated in set(table["members"]) for member in sorted(seated)}
    display |= table.groupby("model")["display"].first().to_dict()
    return Analysis(
        tables=tables,
        unsupported={name: REASONS[name] for name, frame in found.items() if frame.empty},
        notes=list(notes(table, tables, display)),
        table=table,
        display=dict(sorted(display.items())),
    )
