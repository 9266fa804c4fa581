"""The columns of every table, in order. docs/statistics.md says what they mean."""

from collections.abc import Iterable, Mapping
from typing import Any

import pandas as pd

TABLES = {
    "accuracy": """model condition n correct missing accuracy ci_low ci_high hallucination_rate
        kind answered accuracy_answered single_ballot_accuracy ties chance stopped_early""",
    "ranking": """condition model kind rank n correct accuracy ci_low ci_high missing
        accuracy_if_missing_wrong rank_if_missing_wrong behind_best set_apart""",
    "accuracy_by_category": """model condition category level n correct missing accuracy ci_low
        ci_high hallucination_rate""",
    "accuracy_pooled": "condition category level models n accuracy ci_low ci_high",
    "errors_by_category": """model condition category level n errors wrong_option no_answer
        share_of_errors""",
    "flow": "model condition questions not_asked asked missing analysed answered no_answer ranked",
    "questions": """model condition question_id subspecialty modality has_image outcome correct
        tie agreement reviewed""",
    "pairwise": """condition model_a model_b n difference ci_low ci_high p p_holm p_t_test
        p_t_bonferroni accuracy_a accuracy_b only_a only_b detectable p_equivalence equivalent""",
    "omnibus": """condition cochran_q p anova_f anova_p models n df_between df_within ss_between
        ss_within""",
    "omnibus_with_ensembles": """condition anova_f anova_p models n df_between df_within
        ss_between ss_within""",
    "conditions": """model condition n baseline_accuracy accuracy difference ci_low ci_high p
        p_holm baseline missing gained lost changed changed_ci_low changed_ci_high
        whole_bank_difference p_paired_t p_welch detectable p_equivalence equivalent""",
    "conditions_pooled": """condition baseline models n baseline_accuracy accuracy difference
        ci_low ci_high p p_holm changed whole_bank_difference""",
    "images_by_category": """model category level n baseline_accuracy accuracy difference ci_low
        ci_high p p_holm p_paired_t""",
    "images_pooled": """category level models n baseline_accuracy accuracy difference ci_low
        ci_high p p_holm""",
    "ablation_ranking": """rank part condition models n drop ci_low ci_high p p_holm
        whole_bank_drop""",
    "ablation_contrasts": "part_a part_b models n difference ci_low ci_high p p_holm",
    "prompt_styles": """model condition n accuracy ci_low ci_high unreadable_share
        no_answer_share characters_mean output_tokens_mean latency_median cost_per_question""",
    "residents": """model condition source category level n accuracy accuracy_ci_low
        accuracy_ci_high resident_accuracy difference ci_low ci_high p p_holm""",
    "residents_pooled": """condition source category level models n accuracy accuracy_ci_low
        accuracy_ci_high resident_accuracy difference ci_low ci_high p p_holm""",
    "residents_unmatched": "label only_in resident_accuracy",
    "items": """condition question_id subspecialty modality models correct difficulty
        discrimination hard missed_by_all agreeing suspected_key""",
    "hard_items": """condition category level n hard share ci_low ci_high missed_by_all
        suspected_keys hard_by_guessing""",
    "suspected_keys": "condition question_id subspecialty models correct agreeing agreed_option",
    "operations": """model condition replies unreadable refused truncated consistency
        latency_median latency_p90 abstained failed unreadable_share no_answer_share
        no_answer_ci_low no_answer_ci_high consistency_basis timed latency_p10 latency_p25
        latency_p75 input_tokens output_tokens output_tokens_mean characters_mean cost
        cost_per_question""",
    "tradeoffs": """condition model n accuracy ci_low ci_high latency_median cost_per_question
        latency_frontier cost_frontier""",
    "ensembles": """ensemble condition members n accuracy best_member best_member_accuracy gain
        ci_low ci_high p p_holm spread error_correlation unanimous_wrong ceiling ties""",
    "ensemble_members": "ensemble condition member n accuracy ci_low ci_high",
    "best_trio": """condition members n trios folds apparent_accuracy cv_accuracy
        cv_single_accuracy gain ci_low ci_high p stability""",
    "trios": "condition members n apparent_accuracy best_member_accuracy apparent_gain spread",
    "calibration": """model condition signal n without_signal mean_signal accuracy
        overconfidence brier brier_ci_low brier_ci_high ece auroc stopped_early""",
    "calibration_bins": """model condition signal bin_low bin_high n mean_signal accuracy ci_low
        ci_high""",
    "coverage": "model condition signal threshold kept referred coverage accuracy ci_low ci_high",
    "shuffled": """model n unshuffled baseline_accuracy accuracy difference ci_low ci_high p
        p_holm orders right_every_order baseline_right_every_repeat preferred_position
        position_p position_p_holm verdict""",
    "positions": "model position ballots share ci_low ci_high expected_share",
    "options_only": """model n accuracy ci_low ci_high chance answered accuracy_answered
        commonest_key_share p p_holm verdict""",
    "image_use": """model n text_accuracy wrong_image_accuracy multimodal_accuracy difference
        ci_low ci_high p p_holm changed any_image_difference any_image_ci_low any_image_ci_high
        any_image_p any_image_p_holm verdict""",
    "retrieval": """model n baseline_accuracy accuracy difference ci_low ci_high p p_holm
        replies replies_citing citations valid_citations valid_share valid_ci_low valid_ci_high
        held_back questions_held_back""",
    "retrieval_vs_ensemble": """model ensemble n ensemble_accuracy accuracy difference ci_low
        ci_high p p_holm""",
    "review": """model condition reviewed ballots_settled changed to_right to_wrong withdrawn
        n_before accuracy_before n_after accuracy_after""",
    "harm": "model condition errors rated none minor moderate severe",
}


def shaped(name: str, rows: pd.DataFrame | Iterable[Mapping[str, Any]] = ()) -> pd.DataFrame:
    """The named table, with its columns in order even if it has no rows."""
    frame = rows if isinstance(rows, pd.DataFrame) else pd.DataFrame(list(rows))
    columns = TABLES[name].split()
    return frame[columns].reset_index(drop=True) if len(frame) else pd.DataFrame(columns=columns)
