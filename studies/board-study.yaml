# The design of Kashlan et al. (2025, doi 10.21203/rs.3.rs-7744596/v1): text, images and ablation
# across eight model families. The models below stand for those families. Providers retire models,
# so check each name, and delete those that you have no key for.
#
#   neuroboard run board-study.yaml --dry-run

bank: sample  # your own: questions.xlsx
experiments: [text, multimodal, ablation]
repeats: 3
log_dir: ../logs/board-study
report: ../report/board-study
# residents: resident-means.csv

models:
  - {model: openai/gpt-5, name: GPT-5}
  - {model: openai/gpt-4o, name: GPT-4o}
  - {model: anthropic/claude-opus-4-1, name: Claude Opus 4.1}
  - {model: anthropic/claude-sonnet-4-5, name: Claude Sonnet 4.5}
  - {model: google/gemini-2.5-pro, name: Gemini 2.5 Pro}
  - {model: google/gemini-2.5-flash, name: Gemini 2.5 Flash}
  - {model: mistral/mistral-medium-latest, name: Mistral Medium}
  - model: openai-api/xai/grok-4
    name: Grok 4
    base_url: https://api.x.ai/v1
  - model: together/meta-llama/Llama-4-Maverick-17B-128E-Instruct-FP8
    name: Llama 4 Maverick
  - model: openai-api/deepseek/deepseek-reasoner
    name: DeepSeek Reasoner
    base_url: https://api.deepseek.com
    images: false
  - model: openai-api/deepseek/deepseek-chat
    name: DeepSeek Chat
    base_url: https://api.deepseek.com
    images: false
  # Runs on your own computer. It needs the `local` extra, and its terms accepted on Hugging Face.
  - {model: local/google/medgemma-4b-it, name: MedGemma 4B}
