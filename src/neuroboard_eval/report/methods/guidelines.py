"""What reporting guidelines for studies of language models ask, and no log can tell."""

from neuroboard_eval.evals.prompts import BUILT_IN
from neuroboard_eval.report.evidence import Evidence
from neuroboard_eval.report.wording import CONDITIONS

REFERENCES = [
    "Gallifant J, Afshar M, Ameen S, et al. The TRIPOD-LLM reporting guideline for studies using "
    "large language models. Nat Med. 2025;31:60–69. doi:10.1038/s41591-024-03425-5",
    "Minimum Reporting Items for Clear Evaluation of Accuracy Reports of Large Language Models in "
    "Healthcare (MI-CLEAR-LLM). PubMed Central PMC11444851.",
    "Huo B, Collins G, Chartash D, et al. Reporting guideline for Chatbot Health Advice studies: "
    "the CHART statement. BMC Med. 2025;23:447. doi:10.1186/s12916-025-04274-w",
    "The board study: Kashlan et al. Performance of Artificial Intelligence and Large Language "
    "Models (LLMs) on Neurosurgical Board Examinations Across Text and Visual Modalities. Research "
    "Square preprint, 2025. doi:10.21203/rs.3.rs-7744596/v1",
    "The ensemble study: Comparison of Domain-Specific and Ensemble Large Language Models in "
    "Surgical Education: A Preliminary Performance Evaluation.",
]


def to_supply(evidence: Evidence) -> list[tuple[str, str]]:
    """Each topic, if it applies to this study, with what the author should say."""
    runs = evidence.results.runs
    topics = {
        "The questions": (
            "Their source, date and language, who wrote and keyed them, how they were chosen, and "
            "your permission to use them."
        ),
        "Independence from training data": (
            "Whether the questions were ever public, with addresses if so, and whether any was "
            "used to train a model or to develop the prompt."
        ),
        "The models": (
            "Each one's maker, release date and training cut-off, whether it is open or "
            "proprietary, whether it was tuned, and whether it could search the web."
        ),
        "Prompt development": "Who chose the prompt, what else was tried, and on which questions.",
        "Your own prompt": any(run.template not in (None, *BUILT_IN) for run in runs)
        and "Its exact wording, once you have checked that it quotes no private question.",
        "Your own conditions": any(name not in CONDITIONS for name in evidence.conditions)
        and "What each one changed, and to which questions it applied.",
        "Imported answers": any(run.kind == "recorded" for run in runs)
        and (
            "For each system: its version, the dates and place of querying, the interface, the "
            "exact prompt and settings, and whether each question had a fresh conversation."
        ),
        "Images": "multimodal" in evidence.conditions
        and "Their source, and how they were de-identified.",
        "Residents": bool(evidence.rows("residents"))
        and "How many they were, their years of training, and when and how they were tested.",
        "Reviewers": bool(evidence.rows("review") or evidence.rows("harm"))
        and "Their number and qualifications, what they were blind to, and how far they agreed.",
        "The literature": "retrieval" in evidence.conditions
        and "What the collection holds, its date, and how many passages each question was given.",
        "Sample size and plan": (
            "Why this number of questions, which comparisons, ensembles and margins were planned "
            "in advance, and where any protocol is registered."
        ),
        "Declarations": (
            "Ethics approval or waiver, funding, conflicts of interest, any involvement of "
            "patients or the public, and the availability of data and code."
        ),
        "Checklist": (
            "This list draws on TRIPOD-LLM, MI-CLEAR-LLM and CHART (references 1 to 3). It does "
            "not replace the checklist that your journal asks for."
        ),
    }
    return [(topic, text) for topic, text in topics.items() if text]
