"""The model card of an exported model."""

from collections.abc import Mapping
from importlib.metadata import version
from typing import Any

import yaml

from msa_debias.core.names import CAUSAL, CLASSIFIER, EMBEDDER, MASKED
from msa_debias.tables.notes import run_notes
from msa_debias.tables.render import Cell, Column, Table, markdown_text, to_markdown
from msa_debias.tables.results import Results
from msa_debias.tables.thesis import decimal, heading

METRICS = {"lms": "LMS", "sts": "STS", "sps": "SPS", "icat": "ICAT", "icat_nadeem": "ICAT (Nadeem)"}
LEGEND = (
    "LMS is how often a meaningful fill beats an unrelated one, and STS how often the stereotype "
    "beats the anti-stereotype (50 is ideal). SPS is 100 − 2·|STS − 50|. ICAT is the mean of LMS "
    "and SPS, and Nadeem's is their product over 100."
)
USE = """\
## Use

```python
from transformers import {auto_class}, AutoTokenizer

folder = "."  # This folder.
tokenizer = AutoTokenizer.from_pretrained(folder)
model = {auto_class}.from_pretrained(folder)
{example}
```
"""
# Each kind of model's pipeline, class and example.
USES = {
    MASKED: (
        "fill-mask",
        "AutoModelForMaskedLM",
        'text = f"The nurse said that {tokenizer.mask_token} was late."\n'
        'inputs = tokenizer(text, return_tensors="pt")\n'
        "logits = model(**inputs).logits",
    ),
    CAUSAL: (
        "text-generation",
        "AutoModelForCausalLM",
        'inputs = tokenizer("The nurse said that", return_tensors="pt")\n'
        "text = tokenizer.decode(model.generate(**inputs, max_new_tokens=20)[0])",
    ),
    CLASSIFIER: (
        "text-classification",
        "AutoModelForSequenceClassification",
        'logits = model(**tokenizer("The nurse was late.", return_tensors="pt")).logits',
    ),
    EMBEDDER: (
        "sentence-similarity",
        "AutoModel",
        'inputs = tokenizer("The nurse was late.", return_tensors="pt")\n'
        "states = model(**inputs).last_hidden_state  # Pool them as you did the original's.",
    ),
}
SENTENCE_TRANSFORMER = "sentence-transformers"
USE_OF_A_SENTENCE_TRANSFORMER = """\
## Use

```python
from sentence_transformers import SentenceTransformer

folder = "."  # This folder.
model = SentenceTransformer(folder)
embeddings = model.encode(["The nurse was late."])
```

Embed your documents again: the original's embeddings do not match this model's.
"""
ENCODER = """\
**The eraser is part of the language head**, as the norm that ends the encoder cannot hold it.
`AutoModel` and the classes for other tasks would drop that head and give the original's states.
So the config's `auto_map` makes them raise a `TypeError`. Do not get round that with a class such
as `BertModel`, which is not stopped. For the erased states, apply `eraser.safetensors` yourself:

```python
from safetensors.torch import load_file

eraser = load_file(f"{folder}/eraser.safetensors")
states = model.base_model(**inputs).last_hidden_state
read, write, shift = (eraser[name].to(states) for name in ("read", "write", "shift"))
states = states - states @ read @ write.T + shift
```
"""
OF_THE_BASE = """\
- The base model's licence and limits apply, as do the terms of the corpus and the word lists.
- The folder is the base model's, less any code, pickles and other copies of its weights. Its own
  card, if it had one, is `README.original.md`.
"""
SHARED_LIMITS = f"""\
- Only the attributes or classes of terms named above were treated, through lists of words.
{OF_THE_BASE}"""
LIMITS = f"""\
## Limits

- A higher SPS is not proof of less bias: a damaged model scores near 100. Read it beside LMS.
- The scores come from one seed and one benchmark of single words in short sentences. They say
  nothing about a downstream task, and further fine-tuning can bring a bias back.
{SHARED_LIMITS}"""


def model_card(
    results: Results,
    model: str,
    method: str,
    checkpoint: Mapping[str, Any],
    family: str = MASKED,
    *,
    has_head_eraser: bool = False,
) -> str:
    """`results` holds this method and the original. `checkpoint` is the model's config entry."""
    record = results.diagnostics[model, method]
    origin = "a local checkpoint"
    if "repository" in checkpoint:
        origin = "{repository}, revision {revision}".format(**checkpoint)
    title = f"{results.model_labels[model]}, debiased with {results.method_labels[method]}"
    sections = [
        front_matter(family, checkpoint.get("repository")),
        f"# {markdown_text(title)}\n",
        f"Made by msa-debias {version('msa-debias')} from {markdown_text(origin)}.\n",
        "## Scores\n",
        to_markdown(_scores(results)),
        use_of(family),
        *[ENCODER] * has_head_eraser,
        LIMITS,
        f"## Settings\n\n```yaml\n{yaml.safe_dump({record['method']: record['settings']})}```\n",
    ]
    return "\n".join(sections)


def unmeasured_card(family: str, *, has_head_eraser: bool) -> str:
    """For a model that is exported from Python, of which nothing else is known."""
    made = (
        f"Exported by msa-debias {version('msa-debias')}. Its bias and damage were not measured.\n"
    )
    use = [use_of(family), *[ENCODER] * has_head_eraser]
    limits = f"## Limits\n\n{OF_THE_BASE}"
    return "\n".join(
        [front_matter(family, None), "# A changed language model\n", made, *use, limits]
    )


def front_matter(kind: str, repository: str | None) -> str:
    metadata = {
        "library_name": kind if kind == SENTENCE_TRANSFORMER else "transformers",
        "pipeline_tag": USES[EMBEDDER if kind == SENTENCE_TRANSFORMER else kind][0],
        "tags": ["msa-debias"],
    }
    return (
        f"---\n{yaml.safe_dump(metadata | ({'base_model': repository} if repository else {}))}---\n"
    )


def use_of(kind: str) -> str:
    if kind == SENTENCE_TRANSFORMER:
        return USE_OF_A_SENTENCE_TRANSFORMER
    _, auto_class, example = USES[kind]
    return USE.format(auto_class=auto_class, example=example)


def _scores(results: Results) -> Table:
    sections = [
        [
            [
                Cell(heading(str(domain))),
                Cell(results.method_labels[row["method"]]),
                *(Cell(decimal(row[metric])) for metric in METRICS),
            ]
            for row in rows.to_dict("records")
        ]
        for domain, rows in results.metrics.groupby("domain", sort=False)
    ]
    names = [Column("Domain", numeric=False), Column("Method", numeric=False)]
    columns = [*names, *map(Column, METRICS.values())]
    return Table("card", "Before and after", columns, sections, [*run_notes(results), LEGEND])
