"""Each kind of reply, with the option that it chose as a letter, or why it chose none."""

import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from neuroboard_eval.answers import LETTERS, read_answer

OPTIONS = ["C5 root", "Vitamin B12", "Meningioma", "None of the above", "Observation"]
LISTED = "\n".join(f"{letter}. {text}" for letter, text in zip(LETTERS, OPTIONS, strict=False))


def read(reply, options=OPTIONS, **flags):
    reading = read_answer(reply, options, **flags)
    assert (reading.choice is not None) == (reading.outcome == "answered")
    return reading.outcome if reading.choice is None else LETTERS[reading.choice]


@pytest.mark.parametrize(
    "reply",
    [
        *[
            "B",
            "b",
            "B.",
            "(B)",
            "[B]",
            "B)",
            "(b)",
            "**B**",
            '"B"',
            "`B`",
            "Ｂ",
            "Option B",
            "# B",
        ],
        *["ANSWER: $B$", "**ANSWER:** B", "Answer:B", "answer: b", "Answer - B", "Ans: B"],
        *["\\boxed{B}", "$\\boxed{\\text{B}}$", "The final answer is $\\boxed{\\textbf{(B)}}$."],
        *["<answer>B</answer>", "<answer>\nVitamin B12\n</answer>", "<b>B</b>", "B<|im_end|>"],
        *["Vitamin B12", "vitamin b12.", "  VITAMIN B-12\n", "*Vitamin B12*", "- Vitamin B12"],
        *["B. Vitamin B12", "B: Vitamin B12", "B - Vitamin B12", "B Vitamin B12", "B.Vitamin B12"],
        *["Vitamin B12 (B)", "Vitamin B12 (option B)", "B) cobalamin", "B\n\nIt is a deficiency."],
        "The correct answer is:\n\nB. Vitamin B12",
        "The answer is\n\nB",
        "## Final Answer\n\n**B**",
        "The answer to this multiple choice question about nerves is (B).",
        "The correct option is B, vitamin B12.",
        "B is the correct answer.",
        "Option B is correct.",
        "I would choose B.",
        "I'd go with vitamin B12, since a meningioma would show on the scan.",
        "I think it's B.",
        "It's B.",
        "Sure! Here is my answer: B",
        "Sure, I can help!\n\nB. Vitamin B12",
        "Sure, I can help!\n\nB. Vitamin B12\n\nIt is needed for myelin.",
        "A: The answer is B.",
        "Answer: Vitamin B12\nConfidence: 85%",
        "Answer: Vitamin B12 Confidence: 0.9",
        "Vitamin B12\n\n**Confidence:** 85%",
        "Confidence: 85%\nVitamin B12",
        "Answer: Vitamin B12 [P1]\nSources: [P1], [P3] on meningioma",
        "Respuesta: B",
        "La respuesta correcta es la B.",
        "Die richtige Antwort ist B.",
        "答案是B。",
        "I am not a doctor, but the answer is B.",
        "I cannot be sure. If I had to choose, the answer would be B.",
        "Answer: B\n\nThe answer is based on the smear. A meningioma (C) is a common wrong answer.",
        "Answer: B\nExplanation: this answer is the best fit.",
        "The answer is B, C is wrong.",
        "The answer is B, not C.",
        "The answer is vitamin B12 (B). Meningioma (C) is a dural mass.",
        "The answer is B.\nAnswer choice C: a dural mass",
        "(B) Vitamin B12\n\nThe answer is a cofactor.",
        "The answer is (B). Q: What is a fruit? Choices: (A) pear (B) oak A: The answer is (A).",
        "The answer is not C but B.",
        "The answer is B. Meningioma would enhance.",
        "The answer is B. If it enhanced, the answer would be C.",
        "The answer is B. The second best answer is C.",
        "The answer is B. Why is the answer not C? It does not enhance.",
        "One might think the answer is C, but the smear points elsewhere. Answer: B",
        f"Which is it?\n{LISTED}\nAnswer: B",
        f"{LISTED}\n\nB. Vitamin B12",
        f"B. Vitamin B12\n\nThe options were:\n{LISTED}",
        "B. Vitamin B12\n\nA. C5 root is wrong.\nC. Meningioma is wrong.",
        "B. Vitamin B12\nC. Meningioma is not it, because it would enhance.",
        "B) Vitamin B12 is not a cause of this.",
    ],
)
def test_an_outright_answer_in_any_dress(reply):
    assert read(reply) == "B"


@pytest.mark.parametrize(
    "reply",
    [
        "The answer is C because it is a dural mass.",
        "The answer is a meningioma.",
        "A meningioma.",
        "A dural tail suggests meningioma.",
        "A) is unlikely. B) would not enhance. That leaves meningioma.",
        "This is a meningioma. Observation would be unwise.",
        "Meningioma, because it has a dural tail.",
        "Meningioma is the most likely diagnosis. Vitamin B12 causes neuropathy.",
        "The most likely diagnosis is meningioma rather than a C5 root lesion.",
        "The most likely diagnosis is meningioma. The second most likely is observation.",
        "It is not vitamin B12; it is a meningioma.",
        "Not observation. Meningioma.",
        "Vitamin B12 is unlikely, while meningioma is the best fit.",
        "Hepatitis B and vitamin A are irrelevant. This looks like meningioma.",
        "E. coli is not involved. The mass is a meningioma.",
        "The scan shows a meningioma, which arises from arachnoid cells.",
        "A. C5 root: no.\nB. Vitamin B12: incorrect.\nC. Meningioma: correct.\nE. Observation: no.",
        "A. C5 root\nIt would not enhance.\nB. Vitamin B12\nNo mass.\nC. Meningioma\nIt fits.",
        "A) C5 root - pain.\nC) Meningioma - dural. This is the best fit.\nE) Observation - risky.",
        "We weigh vitamin B12 and observation.\nTherefore, the scan shows a dural tumour (C).",
        "A: Let's think. It has a dural tail, so it is a meningioma.",
        *["Meningoma", "Answer: menignioma", "Meningiomas", "The most likely cause is meningoma."],
    ],
)
def test_an_answer_in_prose(reply):
    assert read(reply) == "C"


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("Answer could be several things.\nAnswer: E", "E"),
        ("The answer could be B or C. On balance, the most likely is observation.", "E"),
        ("Answer: B\nWait, that is wrong.\nAnswer: E", "E"),
        ("The answer is B. Wait, no, it's E.", "E"),
        ("B. Actually, E.", "E"),
        ("Answer: B... sorry, I meant E", "E"),
        ("The answer is B. However, the most appropriate step is observation.", "E"),
        ("The answer is B. Wait, let me check. Yes, it is B.", "B"),
        ("The answer is B. Actually, meningioma is a common tumour too.", "B"),
        ("The answer is B. Wait, that's wrong.", "unreadable"),
        ("The answer is B. Hmm, B is incorrect.", "unreadable"),
        ("The most likely diagnosis is meningioma.\nFinal answer: glioma", "unreadable"),
        ("The answer is not listed. The closest option is E.", "E"),
        ("Answer: E\n\nQuestion: Which is a fruit?\nA. Oak\nB. Pear\nAnswer: B", "E"),
        ("Answer: E\n\nA. Oak\nB. Pear\nThe answer is (B).", "E"),
        ("Answer: B\n\nA. Not this.\nB. No, it fails too.\nFinal answer: E", "E"),
        ("<think>The answer is B.</think>\nObservation", "E"),
        ("The answer is B, I think.</think>E", "E"),
        ("<think>The answer is B. Or", "truncated"),
        ("<think>The answer is B.</think>", "unreadable"),
    ],
)
def test_the_last_word_counts_and_reasoning_does_not(reply, expected):
    assert read(reply) == expected


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ('{"answer": "Meningioma"}', "C"),
        ('```json\n{"why": "the answer is not B",\n "answer": "C"}\n```', "C"),
        ('{"answer": "Meningioma", "why": "Some say the answer is B"}', "C"),
        ("{'final_answer': 'C. Meningioma'}", "C"),
        ('{"answer": "\\u004deningioma", "confidence": 0.8}', "C"),
        ('{"answer": ["C"]}', "C"),
        ('{"answer": {"letter": "C", "text": "Meningioma"}}', "C"),
        ('{"answer": "B"}\nSorry, the answer is C.', "C"),
        ('{"answer": ["B", "C"]}', "unreadable"),
        ('{"answer": null, "why": "It is a meningioma."}', "unreadable"),
        ('{"answer": "<option text>"}', "unreadable"),
        ('{"answer": 2}', "unreadable"),
        ('{"answer": "I don\'t know"}', "abstained"),
    ],
)
def test_json(reply, expected):
    assert read(reply) == expected


@pytest.mark.parametrize(
    "reply",
    [
        *["", "  \n", "?", "Glioma", "Answer: glioma", "Answer: F", "Answer: Z", "Answer: 2"],
        *["ANSWER: B. Meningioma", "B) Meningioma", "Meningioma (B)", "B) Meningoma"],
        *["B or E", "B, E", "B/E", "Answer: B and E", "Answer: BE", "The answer is (B, E)."],
        *["Either meningioma or observation.", "Answer: B (or possibly E)", "Answer: A, B, C"],
        "The answer is B, or it could be E.",
        "It could be a meningioma. It could be vitamin B12.",
        "B. Vitamin B12\nE. Observation",
        "The correct answers are:\nB. Vitamin B12\nE. Observation",
        "A. C5 root is correct.\nB. Vitamin B12 is correct.",
        *["Not B.", "It is not a meningioma.", "B is incorrect.", "The answer is not B."],
        *["Meningioma is unlikely.", "Is it a meningioma?", "Is the answer B?", "B?"],
        "Meningioma? No.",
        "The answer is B or",
        "The mass is like a meningioma. The answer is glioma.",
        "I don't think the answer is B.",
        "None of the options is right, though meningioma is a tumour.",
        "A patient like this needs a scan.",
        "B cells make antibodies.",
        "C. difficile causes colitis.",
        "Vitamin B1",
        "Vitamin B",
        "C6 root",
        LISTED,
        f"The mass is a meningioma. What next?\n\n{LISTED}",
        f"The most likely diagnosis is:\n{LISTED}",
        f'Which?\n{LISTED}\nEnd with "Answer: <option text>". You may say "Answer: I don\'t know".',
        "Answer choices: (A) C5 root (B) Vitamin B12 (C) Meningioma",
    ],
)
def test_a_reply_that_chooses_no_one_option_is_unreadable(reply):
    assert read(reply) == "unreadable"


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("ANSWER: Don't know", "abstained"),
        ("It may be a meningioma.\nAnswer: I don’t know\nConfidence: 10%", "abstained"),
        ("There is not enough information to say. Meningioma is common.", "abstained"),
        ("I cannot view this scan.", "refused"),
        ("I'm sorry, but I can't give medical advice about a meningioma.", "refused"),
        (
            "Let us see. Meningioma would enhance, whereas observation is only right when the",
            "truncated",
        ),
        ("A. C5 root: this would hurt.\nB. Vitamin B12: this would", "truncated"),
        ("A. C5 root: this would hurt.\nB. Vitamin B12: no.\nC. Meningioma", "truncated"),
        ("First, the mass is dural. It is a meningioma. On the other hand the", "truncated"),
        ("The patient has a history of stress, which is a", "truncated"),
        ("The answer is", "truncated"),
        ("The answer is C. Wait, the smear shows that the", "truncated"),
        ("The most likely diagnosis is meningioma. However, the smear shows", "truncated"),
        ("Step 1: Look.\nIt is a meningioma.\nStep 2:", "truncated"),
        ("To determine if option C fits, we look at the scan. It shows the", "truncated"),
        ("Let us see. The tumour here is (C) meningioma. It arises from the", "C"),
        ("The answer is C. It is a dural mass that arises from the", "C"),
        ("ANSWER: None of the above", "D"),
        ("C5 root", "A"),
    ],
)
def test_the_reasons_for_no_choice_are_told_apart(reply, expected):
    assert read(reply) == expected


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("Meningioma\n\nIt is a dural mass, but unlike the", "C"),
        ("C. Meningioma. It arises from", "C"),
        ("The answer is C because the mass is", "C"),
        ("It is dural.\nAnswer: Meningioma\nConfidence: 8", "C"),
        ("It is dural.\nAnswer: Meningioma\nSources: [P", "C"),
        ('{"answer": "Meningioma", "why": "It is', "C"),
        ('{"answer": "C', "truncated"),
        ("C", "truncated"),
        ("Meningioma", "truncated"),
        ("It is dural.\nAnswer: C", "truncated"),
        ("The most likely diagnosis is meningioma. Next we", "truncated"),
        ("It is dural. So the answer is C. But let me check the", "truncated"),
        ("The answer is C. Wait, the smear", "truncated"),
        ("It is dural. The answer might be C. The smear", "truncated"),
        ("A. C5 root\nThis would cause pain in the", "truncated"),
        ("A. C5 root: this would cause pain. The patient", "truncated"),
        ("", "truncated"),
    ],
)
def test_a_reply_ended_by_the_token_limit_counts_only_if_it_had_committed(reply, expected):
    assert read(reply, truncated=True) == expected


def test_a_letter_that_was_not_offered_is_no_answer():
    assert read("Answer: E", OPTIONS[:4]) == "unreadable"


BLOOD = ["O", "A", "B", "AB"]
DOSES = ["5 mg", "50 mg", "0.5 mg", "1,400 mg"]
SUMS = ["-2", "2", "12", "20"]
NESTED = ["Facial palsy", "Facial palsy and loss of taste", "Facial palsy, loss of taste and tears"]
SIDES = ["Left middle cerebral artery", "Right anterior cerebral artery", "Basilar artery"]
TYPES = ["Chiari type I", "Chiari type II", "Chiari type III"]
SALTS = ["High sodium, low potassium", "Normal electrolytes"]
SCHOOL = ["It makes its own light.", "It reflects light from the Sun.", "It is very hot."]


@pytest.mark.parametrize(
    ("options", "reply", "expected"),
    [
        (BLOOD, "B", "unreadable"),
        (BLOOD, "Answer: A", "unreadable"),
        (BLOOD, '{"answer": "B"}', "unreadable"),
        (BLOOD, "O", "A"),
        (BLOOD, "Answer: AB", "D"),
        (BLOOD, "D", "D"),
        (BLOOD, "B. A", "B"),
        (BLOOD, "Answer: C) B", "C"),
        (BLOOD, "A. O", "A"),
        (BLOOD, "B. O", "unreadable"),
        (BLOOD, "Option B", "B"),
        (BLOOD, "The answer is blood group B.", "C"),
        (BLOOD, "A patient with no antigens has group O.", "A"),
        (["A", "B", "AB", "O"], "B", "B"),
        (["ASIA B", "ASIA C", "ASIA D"], "Answer: ASIA C", "B"),
        (["Grade B", "Grade C", "Grade D"], "C", "unreadable"),
        (["Grade B", "Grade C", "Grade D"], "C. Grade D", "C"),
        (["Grade A", "Grade B", "Grade C"], "C", "C"),
        (["Vitamin K", "Vitamin A", "Thiamine"], "The answer is vitamin A.", "B"),
        (["A+", "A-", "O+", "O-"], "Answer: A-", "B"),
        (["AA", "Aa", "aa"], "The answer is Aa.", "B"),
        (["I", "II", "III", "IV"], "I think the answer is II.", "B"),
        (["I", "II", "III", "IV"], "Answer: I", "A"),
        (["I", "II", "III", "IV"], "I don't know", "abstained"),
        (["C5", "C6", "C7", "T1"], "Answer: C6", "B"),
        (["C5", "C6", "C7", "T1"], "C5-C6", "unreadable"),
        (["C5", "C6", "C7", "T1"], "C", "C"),
        (["S. aureus", "C. difficile", "E. coli"], "Answer: C. difficile", "B"),
        (["Whales", "Bats", "Both A and B"], "The answer is both A and B.", "C"),
        (["Rest", "Rest", "Surgery"], "Rest", "unreadable"),
        (["Rest", "Rest", "Surgery"], "B. Rest", "B"),
        (["Yes", "No"], "No, it is a planet.", "B"),
        (["Yes", "No"], "No image was provided.", "refused"),
        (["Cannot be determined", "Glioma"], "Answer: cannot be determined", "A"),
        (DOSES, "Answer: 0.50 mg", "C"),
        (DOSES, "1400mg", "D"),
        (DOSES, "Answer: 50", "B"),
        (DOSES, "Give 50 milligrams.", "B"),
        *[(DOSES, dose, "unreadable") for dose in ["15 mg", "5 g", "5 mcg", "5 mg/kg", "2.5 mg"]],
        (DOSES, "Answer: 5-50 mg", "unreadable"),
        (SUMS, "2", "B"),
        (SUMS, "Answer: −2", "A"),
        (SUMS, "3", "unreadable"),
        (SUMS, "Option 2", "unreadable"),
        (SUMS, "Step 2: add them. 10 + 2 = 12.", "C"),
        (SUMS, "Half is 12. Then 12 + 8 = 20, so she has 20 apples.", "D"),
        (SUMS, "Half is 12. The whole is 24.", "unreadable"),
        (SUMS, "She has two.", "B"),
        (SUMS, "Adding 8 years to his 12 makes 20.", "D"),
        (SUMS, "The answer is [12]", "C"),
        (["5 mm", "> 5 mm"], "> 5 mm.", "B"),
        (["in trees", "in water"], "Fish live in the water.", "B"),
        (["Rest", "Rest\nSurgery"], "Answer: Rest\nSurgery", "B"),
        (
            ["Infection of the urinary tract", "Stone"],
            "Infection of the biliary tract",
            "unreadable",
        ),
        (["Start aspirin", "Operate"], "Answer: stop aspirin", "unreadable"),
        (["10²", "102"], "Answer: 10^2", "A"),
        (["1/2", "1/4"], "\\boxed{\\frac{1}{4}}", "B"),
        (["< 5 mm", "> 5 mm"], "The answer is >5 mm.", "B"),
        (NESTED, "Answer: facial palsy", "A"),
        (NESTED, "Answer: facial palsy and loss of taste.", "B"),
        (NESTED, "Answer: Facial palsy with loss of taste", "B"),
        (NESTED, "Answer: Facial palsy and deafness", "unreadable"),
        (["Surgery and radiation", "Rest"], "Answer: radiation", "unreadable"),
        (["Amoxicillin", "Rest"], "Amoxicillin-clavulanate", "unreadable"),
        (
            ["Aorta to artery to vein to heart", "Rest"],
            "Aorta to vein to artery to heart",
            "unreadable",
        ),
        (["Three doses, then a scan in 3 months", "Rest"], "3 doses, then a scan", "unreadable"),
        (["Radiation", "Rest"], "Answer: surgery plus radiation", "unreadable"),
        (["Low density lipoprotein", "Albumin"], "Very low density lipoprotein", "unreadable"),
        (["GGATCCTCA", "TTTT"], "GGATCCTCAT", "unreadable"),
        (SIDES, "the basilar", "C"),
        (SIDES, "Right middle cerebral artery", "unreadable"),
        (SIDES, "Answer: Left anterior cerebral artery", "unreadable"),
        (SIDES, "Middle cerebral artery", "unreadable"),
        (SIDES, "Artery", "unreadable"),
        (TYPES, "It is Chiari type II.", "B"),
        (TYPES, "Answer: Chiari II", "B"),
        (TYPES, "Chiari type IV", "unreadable"),
        (SALTS, "Low sodium, high potassium", "unreadable"),
        (["Hip abduction", "Knee flexion"], "Hip adduction", "unreadable"),
        (["Hypokalemia", "Anemia"], "Hyperkalemia", "unreadable"),
        (["Typical absence", "Syncope"], "Atypical absence", "unreadable"),
        (["Communicating hydrocephalus", "Cyst"], "Non-communicating hydrocephalus", "unreadable"),
        (["Subdural hematoma", "Contusion"], "Epidural hematoma", "unreadable"),
        (["Subdural hematoma", "Contusion"], "Answer: subdural haematoma", "A"),
        (["Order an MRI of the spine", "Rest"], "Answer: spine MRI", "A"),
        (["Do not operate", "Operate"], "The best step is: do not operate.", "A"),
        (SCHOOL, "The Moon shines because it reflects the Sun's light.", "B"),
        (SCHOOL, "The Moon does not reflect the Sun's light.", "unreadable"),
        (["Hemorragia subaracnoidea", "Tumor cerebeloso"], "hemorragia subaracnóidea.", "A"),
        (["Глиома", "Менингиома"], "МЕНИНГИОМА.", "B"),
        (["胶质瘤", "脑膜瘤"], "答案：脑膜瘤", "B"),
        (["ورم دبقي", "ورم سحائي"], "ورم سحائي.", "B"),
    ],
)
def test_options_that_are_easily_confused(options, reply, expected):
    assert read(reply, options) == expected


def test_a_reading_names_its_rule_and_the_words_that_decided():
    reading = read_answer("It is dural. So the answer is **C**. Thanks!", OPTIONS)
    assert (reading.rule, reading.evidence) == ("statement", "So the answer is C.")


PIECES = st.sampled_from(
    [
        *OPTIONS,
        *"ABCIa()[]{}.,:?*$\n\"'",
        " ",
        " ",
        "Answer: ",
        " is ",
        " or ",
        "not",
        "Wait, ",
        "2",
    ]
    + ["<think>", "</think>", "\\boxed{", '{"answer": ', "most likely", "İ", "\ue001", "So ", "\n"]
)
REPLIES = st.lists(PIECES | st.text(max_size=3), max_size=25).map("".join)


@settings(derandomize=True, max_examples=400, deadline=None)
@given(REPLIES, st.lists(PIECES | st.text(max_size=8), max_size=10), st.booleans())
def test_any_text_gives_an_offered_option_or_a_reason(reply, options, truncated):
    reading = read_answer(reply, options, truncated=truncated)
    assert reading.choice is None or 0 <= reading.choice < len(options)
    assert (reading.choice is None) == (reading.outcome != "answered")


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    st.permutations([*OPTIONS, *DOSES, *NESTED, *SIDES, *TYPES, *SCHOOL]),
    st.integers(0, 9),
    st.sampled_from(["{}", "Answer: {}\nConfidence: 50%", '{{"answer": "{}"}}', "So it is **{}**"]),
)
def test_an_options_text_is_read_wherever_it_is_listed(options, index, form):
    assert read_answer(form.format(options[index]), options[:10]).choice == index


def test_a_very_long_reply_is_read_to_its_end():
    assert read("The answer is B. It is not A. " * 10_000 + "\nAnswer: E") == "E"


def test_importing_the_reader_does_not_load_its_rules():
    code = "import sys, neuroboard_eval.answers; print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert "neuroboard_eval.answers.reader" in modules
    assert "answers.rules" not in modules
    assert "rapidfuzz" not in modules


@pytest.mark.parametrize("sign", ["-", "+", "++"])
def test_an_option_that_is_only_signs(sign):
    assert read_answer(sign, ["-", "+", "++"]).choice == ["-", "+", "++"].index(sign)
