# The design of "Comparison of Domain-Specific and Ensemble Large Language Models in Surgical
# Education": three general models answer once, and the most frequent answer is the ensemble's.
# The models below stand for its three families; check each name against the provider's list.
#
# AtlasGPT has no API. Add its answers to the same logs:
#   neuroboard record atlasgpt.xlsx --bank questions.xlsx --log-dir logs/ensemble-study

bank: sample  # your own: questions.xlsx
experiments: [text]
repeats: 1
log_dir: ../logs/ensemble-study
report: ../report/ensemble-study

models:
  - {model: anthropic/claude-sonnet-4-5, name: Claude}
  - {model: google/gemini-2.5-pro, name: Gemini}
  - {model: mistral/mistral-large-latest, name: Mistral}

ensembles:
  ensemble: [Claude, Gemini, Mistral]  # a three-way tie goes to the first
