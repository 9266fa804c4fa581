bank: bank.jsonl
experiments: [text, multimodal, no_history]
models:
  - {model: openai/gpt-4o, name: First, price: {input: 1, output: 2}}
  - {model: openai/gpt-4o-mini, name: Second, images: false, settings: {max_tokens: 100}}
ensembles:
  pair: [First, Second]
residents: {Spine: 0.7, Tumor: 0.6}
