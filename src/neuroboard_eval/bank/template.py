"""A workbook to fill in. `datasets/template.xlsx` is a copy of it."""

import io

import xlsxwriter

_WIDTHS = {
    **{"id": 12, "question": 60, **dict.fromkeys("ABCDE", 22), "answer": 9, "subspecialty": 16},
    **{"image": 18, "modality": 11, "history": 36, "exam": 36, "labs": 30, "explanation": 40},
    "human_accuracy": 17,
}
_VIGNETTE = {
    "history": "A 46-year-old woman has had headaches and loss of menstruation for a year.",
    "exam": "Confrontation testing shows a bitemporal visual field defect.",
    "labs": "Serum prolactin is 2,400 ng/mL.",
}
_EXAMPLES = (
    {
        "id": "example-1",
        "question": " ".join([*_VIGNETTE.values(), "Which is the best initial treatment?"]),
        **{"A": "Radiosurgery", "B": "Cabergoline", "C": "Octreotide"},
        **{"D": "Transsphenoidal resection", "E": "Observation", "answer": "B"},
        "subspecialty": "Tumor",
        **_VIGNETTE,
        "explanation": "A macroprolactinoma usually shrinks with a dopamine agonist, even when it "
        "compresses the chiasm.",
    },
    {
        "id": "example-2",
        "question": "Which nerve root is usually compressed by a far lateral disc herniation at "
        "L4-5?",
        **{"A": "L3", "B": "L4", "C": "L5", "D": "S1", "answer": "B"},
        "subspecialty": "Spine",
        "explanation": "A far lateral herniation meets the exiting root.",
    },
)
_HELP = {
    "Column": "What goes in it",
    "id": "Optional. A short name or number of your own, different for each question.",
    "question": "Required. The whole stem: the vignette, then the question that it leads to.",
    "A to E": "Required: at least A and B. One option a cell, without its letter. Add columns F "
    "to J if you need them.",
    "answer": "Required. The letter of the one correct option.",
    "subspecialty": "Optional. A short category, such as Spine. The report gives accuracy for "
    "each.",
    "image": "Optional. File names beside this workbook, one a line. Or paste the picture here.",
    "modality": "Optional. Such as MRI or CT.",
    "history": "Optional, for ablation. The words of the question that are its history, copied "
    "exactly, one excerpt a line. neuroboard sections can fill these three columns.",
    "exam": "Optional, for ablation. The same, for examination findings.",
    "labs": "Optional, for ablation. The same, for laboratory results.",
    "explanation": "Optional. Models never see it, or a picture pasted in it.",
    "human_accuracy": "Optional. The share of people who answer correctly, as 0.62 or 62%.",
    "Any other column": "Kept as a label. If it holds a few short values that repeat, the report "
    "may show them.",
    "Next": "Replace the two examples, which a model wrote. Save, and run: neuroboard check "
    "questions.xlsx",
}


def template_workbook() -> bytes:
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as book:
        # The text format keeps Excel from making a date of an option such as 3-4.
        style = {"text_wrap": True, "valign": "top", "num_format": "@"}
        text, bold = book.add_format(style), book.add_format({**style, "bold": True})

        questions = book.add_worksheet("questions")
        questions.freeze_panes(1, 1)
        for column, (name, width) in enumerate(_WIDTHS.items()):
            questions.set_column(column, column, width, text)
            questions.write_column(1, column, [example.get(name) for example in _EXAMPLES])
        questions.write_row(0, 0, _WIDTHS, bold)
        keys = list(_WIDTHS).index("answer")
        letters = {"validate": "list", "source": list("ABCDEFGHIJ")}
        questions.data_validation(1, keys, 5000, keys, letters)

        help_sheet = book.add_worksheet("help")
        help_sheet.set_column(0, 0, 18, bold)
        help_sheet.set_column(1, 1, 100, text)
        help_sheet.write_column(0, 0, _HELP)
        help_sheet.write_column(0, 1, _HELP.values())
    return content.getvalue()
