"""Why a table has no rows, in sentences that a report can print."""

_TABLES = {
    "The logs hold no answers.": "accuracy ranking flow questions operations",
    "The logs hold no answers from a single model.": "accuracy_pooled",
    "The questions have no subspecialty, image or other category.": (
        "accuracy_by_category errors_by_category"
    ),
    "Comparing models needs two of them under one condition.": "pairwise",
    "A test of all models needs two, other than ensembles, that cover the same questions.": (
        "omnibus"
    ),
    "No ensemble was compared with other systems.": "omnibus_with_ensembles",
    "No model answered the same questions under both a condition and its baseline.": (
        "conditions conditions_pooled"
    ),
    "No model answered questions of a known modality or subspecialty both with and without "
    "their images.": "images_by_category images_pooled",
    "No model answered the same questions with and without a part of the vignette.": (
        "ablation_ranking"
    ),
    "No question was asked under two different ablations.": "ablation_contrasts",
    "No model answered the same questions in several prompt styles.": "prompt_styles",
    "No resident scores were supplied for these questions.": "residents residents_pooled",
    "No resident mean or subspecialty was left unmatched.": "residents_unmatched",
    "Judging a question needs answers to it from at least two models.": "items hard_items",
    "No question had enough models agreeing on one wrong option to put its key in doubt.": (
        "suspected_keys"
    ),
    "Neither latency nor cost is known for any ranked model.": "tradeoffs",
    "No ensemble was run or named, or its members share no question.": "ensembles",
    "No ensemble has answers from all its members.": "ensemble_members",
    "The search for a trio needs three models that share at least ten questions.": (
        "best_trio trios"
    ),
    "No reply stated a confidence, and no answer was voted from several ballots.": (
        "calibration calibration_bins coverage"
    ),
    "No model was asked with the options reordered.": "shuffled",
    "No model chose among reordered options.": "positions",
    "No model was asked with the options alone.": "options_only",
    "No model answered the same questions with the right image and with a wrong one.": "image_use",
    "No model was given retrieved passages.": "retrieval",
    "No question was answered both with retrieved passages and by an ensemble.": (
        "retrieval_vs_ensemble"
    ),
    "No reply or key was reviewed by a person.": "review",
    "No wrong answer was rated for clinical harm.": "harm",
}
REASONS = {name: reason for reason, names in _TABLES.items() for name in names.split()}
