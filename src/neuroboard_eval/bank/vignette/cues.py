"""Wording that points to each kind of sentence, with its weight.

Each list holds patterns for the start of a word, in lower case, set apart by white space. An
underscore stands for a space or a hyphen, and a final `$` for the end of the word.
"""

# ruff: noqa: E501 (a pattern cannot be broken across lines)

from typing import Literal

from neuroboard_eval.bank.model import Part

Label = Part | Literal["neither"]

# A sentence's subject decides it: "MRI shows a tender mass", "Examination shows ...".
NAMES = 6.0
# Wording that is rarely found in another kind of sentence.
TYPICAL = 3.0
# Wording that settles a sentence only with its neighbours' help.
HINT = 1.0

_HISTORY_NAMES = r"""
    (?:year|month|week|day|hour|yr)s?_*old$ \d+_?(?:yo|y/o|y\.o)(?:$|[mf]$) \d\d[mf]$
    histor(?:y|ies)$ (?:pm|ps|f|s|pms|soc_?|fam_?)hx?$ hx$ h/o$ hpi$ ros$ cc: meds$ nkda$ p/w$ c/o$
    review_of_systems (?:presents|comes|returns|presented|came)_(?:in$|to$|for$|back|after|because)
    (?:is|was)_brought (?:current|only|his|her|home|daily|other)_(?:\w+_)?medications?$
    medications?_(?:include|are|is$|consist) (?:further|on|upon)_(?:questioning|interview|inquiry)
    medical_records? complain(?:s|ed|ing)$ den(?:ies|ied|ying)$ endorses$
    (?:says|said|states|stated|reports|reported|admits|mentions|describes|claims|recalls|adds|explains|tells|believes|thinks|remembers|insists)$
"""
_HISTORY_TYPICAL = r"""
    presents_with known_(?:\w+ic|to_have)$ in_the_past as_an?_(?:child|infant|teen) persist(?:s|ed)$ resolved$
    (?:has|have)_(?:type_[12i]+_)?(?:diabetes|hypertension|asthma|hyperlipid|coronary|chronic|osteo) attributes requests? asks$ wishes refuses
    (?:minute|hour)s?_later unsure
    according_to wish$ (?:mother|father)[’']s dies$
    ago$ smok(?:e|ing) drinks?$ drank$ alcohol$ illicit recreational sexually allerg(?:ies|y|ic_to)
    takes$ taking$ took$ uses$ works$ worked$ lives$ immigrat emigrat travel immuniz vaccin
    (?:has|have|had)_(?:\w+_){0,2}(?:been|had|noticed|felt|experienced|tried|lost|gained|used|taken|missed|become|seen)$
    (?:was|were)_(?:\w+ly_)?(?:born|delivered|diagnosed|treated|hospitalized|prescribed|found|started|involved)
    (?:past|last|previous|prior|preceding)_(?:[\w.]+_){0,3}(?:hour|day|week|month|year|night)s?$
    for_(?:[\w.]+_){1,3}(?:minute|hour|day|week|month|year)s?$ since$ yesterday previously recently
    (?:mother|father|sister|brother|parents?|wife|husband|son|daughter|aunt|uncle|grand\w+|friends?|boyfriend|girlfriend|partners?|family|teachers?|roommate)$
    menses menarche menstrual pregnancy_(?:was|and|has) delivery_w milestones underwent s/p$
    feels$ felt$ noticed$ notices$ experienc otherwise_healthy healthy$ symptoms?$ episodes?$ complaints?$
    (?:s?he|patient)_(?:also_)?notes$ concerned worried diet$ school job$ at_(?:home|work|night)$
    (?:pain|headaches?)_(?:\w+_)?(?:is|was|are|began|started|radiates|worsens|improves|occurs?)$
    (?:day|week|month|year)s?_(?:later|after|before|earlier|prior) (?:s?he|patient)_(?:\w+ly_)?(?:develop|return|beg[ai]n|received)
"""
_HISTORY_HINT = r"""
    was$ were$ had$ did$ does_not$ never$ often$ usually$ sometimes$ occasional frequently$ when$
    hypertension diabetes asthma hyperlipid hypercholest htn$ dm2?$ t2dm$ copd$ cad$ afib$ disease$
    disorder$ nausea vomit diarrhea constipation fatigue headache fever chills cough dizz itch
    shortness_of_breath weight_(?:loss|gain) appetite sleep wors(?:e|t) reliev began$ started$
    medication pain$ difficulty trouble seizure incontinence urinat
"""

_EXAM_NAMES = r"""
    (?<!microscopic_)(?<!logic_)(?<!logical_)(?<!sound_)(?<!graphic_)exam(?:s|inations?|ined)?$ (?:neuro|gyneco|uro|dermato|ophthalmo)logic(?:al)?_exam
    vitals?$ pe: o/e$ vs: neuro: on_physical$ physical_(?:findings|assessment) (?:primary|secondary)_survey
    temperature_(?:is|of|was|\d) temp$ t_?(?:is_|:_?)?(?:3\d|4[01]|9\d|10\d)$ blood_pressures?(?:$_(?:is|of|was|are|today|now|in|has|\d)|:|,)
    (?:bp|hr|rr|spo2|gcs|bmi|nihss|mmse|moca)$ pulse_(?:is|of|was|rate|ox|\d) heart_rate respirations respiratory_rate
    (?:oxygen|o2)_sat body_mass_index glasgow auscultat palpation percussion inspection
    f[ou]ndu?o?scop ophthalmoscop otoscop slit_lamp afebrile$ percentile
    (?:s?he|patient|child|infant|boy|girl|newborn|baby|man|woman)_(?:\w+ly_)?(?:appears|looks)$
"""
_EXAM_TYPICAL = r"""
    (?:non_?)?tender palpa murmur gallop s[1-4]$ crackles rales rhonchi wheezes breath_sounds heart_sounds
    bowel_sounds lungs?_(?:are|is|fields) pulses$ capillary_refill jugular hepatojugular jvd$ jvp$ bruit guarding rebound
    (?:non_?)?disten[dst] hepato(?:spleno)?megaly splenomegaly lymphadenopathy lymph_nodes?$ edema$ erythem
    cyano[st] clubbing icter pallor diaphoretic mucous_membranes turgor fontanel conjunctiva sclera
    pupil perrla?$ eomi$ extraocular nystagmus papilledema ptosis visual_(?:acuity|field) hemianop
    (?:hyper|hypo|a)?reflex dtrs?$ babinski hoffmann?$ clonus romberg pronator strength$ \d[+-]?/[56]$
    sensation_(?:is|to|in|over) pinprick vibrat propriocep light_touch cranial_nerves? cn_?[ivx\d]+$
    dysmetria dysdiadocho finger_to_nose (?:muscle|rectal|sphincter)_tone (?:hyper|hypo)toni rigidity
    gait$ hemipar hemipleg oriented$ disoriented a&ox? aaox? alert$ obtunded somnolent lethargic comatose stupor
    commands$ (?:painful|noxious|verbal)_stimul posturing localizes withdraws opens_(?:his|her)_eyes
    signs?_(?:is|are)$ (?:positive|negative)_[\w’']+_(?:sign|maneuver) straight_leg range_of_motion
    affect$ speech_is eye_contact thought_process distress$ (?:well|ill|toxic)_appearing nad$
    (?:abdomen|skin|neck|extremities|liver|spleen|uterus|cervix|thyroid|throat|tongue)_(?:is|are)$
    tall$ weighs$ height$ circumference$ apgar tachycardic tachypneic (?:hypo|normo)tensive febrile$
    (?:is|are)_(?:also_)?(?:noted|present|heard|intact|absent|observed|appreciated|visible|elicited)$
    when_asked_to responds? unable_to_(?:identify|name|recall|repeat|follow) on_(?:arrival|evaluation|assessment)
    (?:on|upon)_(?:presentation|admission),_(?:s?he|the_patient)_is$ you_(?:note|notice|observe) upon_being_asked tanner
    laceration wounds?$ discharge_(?:in|at|from)_the cervix heart_tones fundus fundal serial_sevens digit_span
    (?:attention|memory|judgment|insight|mood)_(?:and_\w+_)?(?:is|are)$ level_of_consciousness fully_conscious
    neurologic(?:al)?_(?:\w+_)?(?:deficit|finding|testing|evaluation|assessment) mental_status_(?:eval|test|assess)
    (?:hepatic|costal)_margin cervical_os effaced trachea uvula tympanic neck_veins mucosa hair_growth scars?$ (?:is|are)_seen_(?:on|over)_(?:his|her)
    (?:s?he|patient)_is_(?:\w+ly_)?(?:awake|confused|drowsy|unresponsive|unconscious|pale|agitated|irritable|cooperative)
    (?<=\d)/min$ mm_?hg$ °_?[cf]$ hemodynamically
"""
_EXAM_HINT = r"""
    there_(?:is|are)$ bilateral (?:left|right)$ (?:upper|lower)_(?:extremit|limb|quadrant) intact$
    appears?$ noted$ normal$ unremarkable \d_?cm$ lesions?$ rash swelling swollen mass$ atroph
    weakness sensation flexion extension abduct adduct dorsiflex tremor ecchymos bruis papul macul
    plaque ulcer confused drowsy unresponsive unconscious agitated anxious pale$ obese thin$ warm$
    cool$ dry$ symmetric deviat droop aphasi dysarthri (?:un)?able_to$ cannot$ remainder
"""

_LABS_NAMES = r"""
    lab(?:s|oratory|work)?$ blood_?(?:tests?|work|stud|counts?|samples?|gas|cultures?|smear|chemistr|analys|panel|glucose|sugar)
    serum$ plasma$ urinalys urine_(?!output)(?:\w+_){0,2}(?:test|stud|culture|dip|tox|screen|analys|sample|sediment|micro|osm|sodium|protein|is_(?:posi|nega))
    (?:cbc|bmp|cmp|abg|lfts?|ua|csf(?!_(?:leak|flow|rhino|oto|diver))|pcr|elisa)$ (?:cerebrospinal|synovial|pleural|ascitic)_fluid
    lumbar_puncture lp$ (?:metabolic|lipid|liver|coagulation|thyroid|hormone|endocrine|renal|hepatic|iron)_(?:function_)?(?:panel|profile|stud|test)
    (?:leukocyte|platelet|cell|reticulocyte|lymphocyte|wbc|neutrophil|cd4\+?)_count cultures?$ gram_stain smear$ serolog
    toxicolog drug_screen pregnancy_test stool_(?:\w+_){0,2}(?:test|stud|sample|exam|analys|guaiac) occult_blood
    biops histo(?:log|path) patholog(?:y|ic\w*_exam) microscop immuno(?:histo|fluor|stain) frozen_section cytolog cytometry
    karyotyp (?:genetic|molecular|chromosom\w+|dna|semen|fluid)_(?:test|stud|analys) electrophoresis finger_?stick analysis_of
    urine_collection autopsy bone_marrow (?:leukocyte|hemoglobin|creatinine|sodium)_(?:is|of|level|conc)
"""
_LABS_TYPICAL = r"""
    (?:[mµμnpk]?gm?|m?eq|[mµμnu]?mol|[mµμ]?i?u|mosm(?:ol)?|units|copies|cells)_?/_?(?:[dmµμ]?l|kg_h2o|mm)$ /_?(?:mm\^?[3³]|[µμu]l|hpf)$ mm/h crystals aspirat(?:e|ion_(?:of|shows|reveals))$ swab
    hemoglobin hematocrit platelet leukocyt (?:wbc|rbc|hb|hgb|hct|plt|mcv|esr|crp|inr|a?ptt|bun|ast|alt|alp|ldh|tsh|acth|hba1c|a1c|igf|afp|psa)s?$
    (?:na|k|cl|hco3|cr|ca|ph|pa?co2|pa?o2)[+-]?(?:$|\d) (?:β|b|beta)_?hcg creatinine bilirubin troponin albumin ferritin
    electrolytes sodium$ potassium$ bicarbonate glucose$ prolactin cortisol osmolal specific_gravity
    sedimentation prothrombin thromboplastin aminotransferase phosphatase lipase amylase d_dimer
    antibod antigen titers?$ assay levels?_(?:is|are|of(?!_(?:consc|the|[ctls]\d))|was|were|to_be)$ concentrations?_(?:is|are|of|was)$ opening_pressure xanthochrom oligoclonal
    gram_(?:positive|negative) cocci stain(?:s|ing|ed)?$ agar$ specimen cells$ nuclei mitoses rosettes mutation methylat codelet
    tests?_(?:is|are|was|were|comes?)_(?:back_|found_to_be_)?(?:positive|negative) (?:test|testing)_for
    viral_panel coombs immunoglobulins?_(?:is|are) koh$ casts$ nitrites? ketones scraping lavage investigations blood_(?:type|group|alcohol) skin_test ppd$ (?:stimulation|suppression|tolerance)_test
"""
_LABS_HINT = r"""
    positive$ negative$ elevated$ results?$ work_?up tests?$ testing$ urine$ protein$ calcium neutrophil lymphocyt
    studies$ values?$ organism sample reference_range within_(?:normal|the_reference) wnl$
"""

_NEITHER_NAMES = r"""
    (?:physician|doctor|pediatrician|\w*surgeon|\w+ologist|resident|provider|team|you)_(?:\w+ly_|then_|also_)?(?:decide|suspect|prescribe|recommend|order|explain|start|advise|plan|discuss|counsel|consider|inform|suggest|diagnose|refer|administer|tell|want|add|offer|discusse|change|determine|confirm)s?$
    (?:nc)?ct[apv]?$ cth$ f?mr[iavs]?$ dsa$ pet$ spect$ cxr$ kub$ dexa$ (?:ecg|ekg|eeg|emg|ncs|tte|tee|egd)s?$ x_?rays?$
    (?:neuro)?imaging radionuclide radiogra radiolog tomogra magnetic_resonance scan(?:s|ning)?$ films?$ ultraso sonogra doppler duplex
    (?:angio|arterio|veno|myelo|mammo|echocardio|electrocardio|electroencephalo|electromyo|scinti|pyelo|urethro|cysto|polysomno|audio|cholangio\w*?|salpingo)gra
    echo$ nerve_conduction evoked_potential (?:endo|colono|broncho|cysto|laparo|laryngo|sigmoido|duodeno|colpo)scop \w+duodenoscop
    fev1$ dlco$ lung_volumes audiometry tympanogra sleep_study cardiotoco nonstress_test
    spirometry pulmonary_function manometry barium stress_test catheterization tracing telemetry shunt_series t[12]_weighted
"""
_NEITHER_TYPICAL = r"""
    (?:is|are)_(?:\w+ly_|then_|also_)?(?:started|begun|initiated|given|continued|administered|prescribed|treated|admitted|transferred|discharged|taken_to|placed|scheduled|made|suspected|recommended|advised|counseled|inserted|established|planned|consulted|intubated|diagnosed|instructed|informed|sent_home|switched|added|discontinued|referred|offered|provided|educated|stabilized|resuscitated|depicted|represented|obtained_and_shown)$ (?:has|have)_prescribed
    (?:treatment|therapy)_with_.{3,90}?_(?:is|are)$ undergoes$ receives$ decision_is diagnosis_of (?:figure|image|picture|photo|photograph|exhibit|graph|diagram|drawing|schematic|cross_section)s?$
"""
_NEITHER_HINT = r"""
    enhanc (?:hyper|hypo|iso)(?:intens|dens|echo) midline_shift opacit infiltrate effusion stenosis
    restricted_diffusion mass_effect ejection_fraction
"""

CUES: list[tuple[Label, float, str]] = [
    ("history", NAMES, _HISTORY_NAMES),
    ("history", TYPICAL, _HISTORY_TYPICAL),
    ("history", HINT, _HISTORY_HINT),
    ("exam", NAMES, _EXAM_NAMES),
    ("exam", TYPICAL, _EXAM_TYPICAL),
    ("exam", HINT, _EXAM_HINT),
    ("labs", NAMES, _LABS_NAMES),
    ("labs", TYPICAL, _LABS_TYPICAL),
    ("labs", HINT, _LABS_HINT),
    ("neither", NAMES, _NEITHER_NAMES),
    ("neither", TYPICAL, _NEITHER_TYPICAL),
    ("neither", HINT, _NEITHER_HINT),
]
