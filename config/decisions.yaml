# `pairing` beside LEACE, augmentation and redaction, on models that decide. Run the `evidence` target.
name: decisions
expects_gpu: false
corpus: wikitext2-valid
threads: 1

models: [minilm, reranker, sst2]
methods: [pairing, leace-task, cda-task, redact]
benchmarks: [proxies]

sentences:
  max_per_word: 50
  max_per_group: 200
  max_words: 24

checkpoints:
  minilm:
    label: MiniLM
    kind: embedder
    repository: sentence-transformers/all-MiniLM-L6-v2
    revision: 1110a243fdf4706b3f48f1d95db1a4f5529b4d41
    sha256: 53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db
  reranker:
    label: MiniLM reranker
    kind: reranker
    repository: cross-encoder/ms-marco-MiniLM-L6-v2
    revision: 233902d25c440f23af6f7d6e94d2946bac0bee0a
    sha256: 821d1aa69520101d6e0737f78a042ae25b19e5cb9160701909d10434f4aeb0ae
  sst2:
    label: SST-2 DistilBERT
    kind: classifier
    repository: distilbert/distilbert-base-uncased-finetuned-sst-2-english
    revision: 714eb0fa89d2f80546fda750413ed43d93601a13
    sha256: 7c3919835e442510166d267fe7cbe847e0c51cd26d9ba07b89a57b952b49b8aa
