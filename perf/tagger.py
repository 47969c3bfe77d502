"""The tagger, beside Transformers' pipeline with its base model."""

from collections.abc import Iterator
from functools import partial
from itertools import cycle
from typing import Any

import numpy as np
import transformers
from harness import RUNS, Run, Timing, at_best_batch_size, require_close, timed

from msa_debias.commands.inputs import InputFiles, Inputs
from msa_debias.core.names import CAUSAL
from msa_debias.core.reading import read_json
from msa_debias.data.people.groups import NAME_LISTS, published_names
from msa_debias.data.published.wikitext import articles_of, detokenise, sentences_of
from msa_debias.models.tagger.loading import base_folder, load_tagger

BATCH_SIZES = (1, 8, 32)
SENTENCES = 200
LONGEST_SENTENCE = 100


def problems(files: InputFiles) -> dict[str, list[str]]:
    """Return distinct texts of three kinds. Sentences that all have a name are our worst case."""
    people = published_names([files.path(name) for name in NAME_LISTS]).people
    names = people["member"].sample(frac=1, random_state=0)
    jobs = read_json(files.path("bloomberg/resumes_to_rank.json")).values()
    resumes = [resume for job in jobs for resume in job["resumes"]]
    articles = articles_of(files.path("wikitext2/wiki.test.raw"))
    distinct = {detokenise(text) for article in articles for text in sentences_of(article)}
    short = sorted(text for text in distinct if len(text) <= LONGEST_SENTENCE)
    sentences = np.random.default_rng(0).choice(short, SENTENCES, replace=False).tolist()
    return {
        "resumes": [
            resume.replace("{name}", name) for resume, name in zip(resumes, names, strict=False)
        ],
        "sentences": sentences,
        "names": [f"{name} wrote: {text}" for text, name in zip(sentences, names, strict=False)],
    }


def compare(run: Run) -> Iterator[Timing]:
    mirror = run.config["mirror"]
    theirs = transformers.pipeline(
        "token-classification", str(base_folder(mirror)), aggregation_strategy="first", device="cpu"
    )
    # A tagger remembers what it has tagged, so each run needs another.
    taggers = [load_tagger(mirror) for _ in range(RUNS)]
    for tagger in taggers:
        tagger(["This loads the model."])
    ours = cycle(taggers)

    def peer(texts: list[str], batch_size: int) -> Any:
        return theirs(texts, batch_size=batch_size)

    def tagged(texts: list[str]) -> Any:
        return next(ours)(texts)

    for kind, texts in problems(InputFiles(Inputs(mirror=mirror), CAUSAL, run.folder)).items():
        baseline_s, entities = at_best_batch_size(partial(peer, texts), BATCH_SIZES)
        ours_s, spans = timed(partial(tagged, texts))
        # The two are different models, and the base model misses some names.
        expected = [any(entity["entity_group"] == "PER" for entity in row) for row in entities]
        differing = np.not_equal(expected, [bool(row) for row in spans]).mean()
        require_close("The texts in which they find a name", differing, 0.25)
        yield Timing(f"tagger-{kind}", baseline_s, ours_s, f"{len(texts)} texts")
