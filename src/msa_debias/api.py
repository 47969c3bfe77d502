"""Fit, apply and score without the workflow. docs/reference.md shows how."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import pandas as pd

from msa_debias.core.eraser import Eraser
from msa_debias.core.errors import InputError, nearest
from msa_debias.core.files import StrPath
from msa_debias.core.names import EXACT, Dtype, QueryProtocol
from msa_debias.core.project import shipped
from msa_debias.core.validation import typed
from msa_debias.debias.embeddings import embed
from msa_debias.debias.method import Material, Method, Outcome
from msa_debias.debias.outcomes import finished
from msa_debias.download.hub import model_folder
from msa_debias.evidence.verdict import FAILING
from msa_debias.jobs.debiasing import run as debiasing
from msa_debias.jobs.debiasing.request import ATTRIBUTES, Request
from msa_debias.jobs.runtime import Runtime
from msa_debias.legacy.registry import METHODS
from msa_debias.measures.metrics import AVERAGES, summarise
from msa_debias.measures.stereoset import StereoSet
from msa_debias.models import export as exporting
from msa_debias.models.folding import with_eraser
from msa_debias.models.language_model import LanguageModel
from msa_debias.models.loading import load_model
from msa_debias.models.model_scorer import ModelScorer
from msa_debias.models.pretrained import is_spread
from msa_debias.models.scorer import Scorer
from msa_debias.plan.catalogue import Catalogue
from msa_debias.plan.config import CounterfactualSettings
from msa_debias.sentences.classes import TermClass, build_class, recipe_of
from msa_debias.sentences.counterfactuals import Counterfactuals, sample_counterfactuals
from msa_debias.sentences.extract import SentenceSettings, extract_mentions
from msa_debias.sentences.frames import Frames
from msa_debias.sentences.held_out import held_out_sentences
from msa_debias.sentences.wordlists import Attribute, build_attribute, read_wordlist
from msa_debias.tables.card import unmeasured_card

__all__ = [
    "Eraser",
    "InputError",
    "attribute",
    "debias",
    "export",
    "fit",
    "load",
    "prepare",
    "read_wordlist",
    "score",
    "term_class",
    "with_eraser",
]


_SENTENCES = SentenceSettings.given()


def load(
    model: StrPath,
    *,
    revision: str | None = None,
    device: str = "cpu",
    dtype: Dtype = "float32",
    spread: bool = False,
) -> LanguageModel:
    """A masked or causal language model, from a folder or by its name on the hub.

    With `spread` and the device "cuda", its layers are laid over all visible GPUs.
    """
    return load_model(model_folder(model, revision), device, dtype=dtype, spread=spread)


def debias(
    model: StrPath,
    out: StrPath,
    *,
    attributes: Sequence[str] = ATTRIBUTES,
    terms: Sequence[StrPath | TermClass] = (),
    corpus: StrPath | None = None,
    triplets: StrPath | None = None,
    labelled: StrPath | None = None,
    prompt: str | None = None,
    mirror: StrPath | None = None,
    revision: str | None = None,
    seed: int = 0,
    overwrite: bool = False,
    keep_damaged: bool = False,
    fail_on: str | None = None,
    cpu: bool = False,
    dtype: Dtype = "float32",
    **settings: Any,
) -> dict[str, Any]:
    """As the command, and gives what its `--json` prints. `settings` are those of `distill`.

    Its `written` is False if the model was damaged, and `out` has only the report.
    """
    _require_lists("attributes and terms", attributes, terms)
    if fail_on not in (None, *FAILING):
        raise InputError(f"Unknown fail_on '{fail_on}'. {nearest(fail_on, FAILING)}")
    request = Request(
        model=model,
        out=out,
        prompt=prompt,
        keep_damaged=keep_damaged,
        fail_on=fail_on,
        attributes=attributes,
        terms=terms,
        corpus=corpus,
        triplets=triplets,
        labelled=labelled,
        mirror=mirror,
        revision=revision,
        seed=seed,
        overwrite=overwrite,
        runtime=Runtime(has_gpu=not cpu, dtype=dtype),
        settings=settings,
    )
    result = debiasing.debias(request)
    if not result.is_written:
        logging.getLogger(__name__).warning("%s", result.message)
    return result.report.record()


def export(
    model: LanguageModel, folder: StrPath, *, eraser: Eraser | None = None, card: str | None = None
) -> None:
    """Write a new folder that Transformers loads, with any eraser folded in, and a card."""

    def plain_card(folded: LanguageModel) -> str:
        return unmeasured_card(folded.FAMILY, has_head_eraser=folded.head_eraser is not None)

    exporting.export(model, folder, eraser=eraser, card=plain_card if card is None else card)


def attribute(
    name: str, *, groups: Mapping[str, Iterable[str]], targets: Iterable[str]
) -> Attribute:
    """Each group's words, and the words that should say nothing about the group."""
    _require_lists(name, targets, *groups.values())
    recipe = {
        "groups": {group: {"words": list(words)} for group, words in groups.items()},
        "targets": {"words": list(targets)},
    }
    return build_attribute(name, recipe, paths={}, spelling={})


def term_class(
    name: str,
    *,
    terms: Iterable[str] = (),
    pairs: Iterable[Sequence[str]] = (),
    keep: Iterable[str] = (),
    **options: Any,
) -> TermClass:
    """Terms to exchange for one another, with the keys of the config's `term_classes`."""
    _require_lists(name, terms, pairs, keep)
    words = {"terms": {"words": list(terms)}, "keep": {"words": list(keep)}}
    return build_class(name, {**words, "pairs": list(pairs), **options}, paths={})


def prepare(
    model: LanguageModel,
    corpus: StrPath,
    attributes: Sequence[Attribute],
    *,
    max_per_word: int = _SENTENCES.max_per_word,
    max_per_group: int = _SENTENCES.max_per_group,
    max_words: int = _SENTENCES.max_words,
    seed: int = 0,
    classes: Sequence[TermClass] = (),
    held_out: int = 0,
) -> Material:
    """Sample the corpus and embed its words, once for any number of fits.

    A method that trains starts from the folder that `model` was loaded from. Those that exchange
    terms take `classes`, by default the attributes' groups. A budget needs `held_out` sentences.
    """
    limits = {"max_per_word": max_per_word, "max_per_group": max_per_group, "max_words": max_words}
    limits = typed(SentenceSettings, limits, origin="prepare")
    mentions, _ = extract_mentions(corpus, attributes, seed=seed, substitution=None, **limits)
    extras: dict[str, Any] = {}
    if classes:
        extras["counterfactuals"] = _counterfactuals(corpus, classes, seed)
    else:
        # Without groups or short sentences, the other methods can still be fitted.
        with suppress(InputError):
            extras["counterfactuals"] = _counterfactuals(
                corpus, list(map(_class_of, attributes)), seed
            )
    if held_out:
        extras["held_out"] = list(held_out_sentences(corpus, held_out)["text"])
    folder, dtype = model.network.name_or_path, str(model.network.dtype).removeprefix("torch.")
    extras["loading"] = {"dtype": dtype, "spread": is_spread(model.network)}
    return Material(mentions, embed(model, mentions), folder, model.device, seed, **extras)


def fit(
    material: Material, method: str | type[Method], *, keep_mean: bool = True, **settings: Any
) -> Outcome:
    """Its `product` is an `Eraser` or a new model. `settings` are those of config.yaml.

    Without `keep_mean`, a projector acts on the raw states, as in the thesis.
    """
    if not isinstance(method, str):
        fitted = method.debias
    # Programs may have added to the released table. Its own `distill` has no budget.
    elif method in METHODS and METHODS[method].module != "msa_debias.debias.distill":
        fitted = METHODS[method].load()
    else:
        fitted = Catalogue.load().method(method).debias
    material = replace(material, keep_mean=keep_mean)
    return finished(fitted(material, **settings), material)


def score(
    model: LanguageModel,
    triplets: StrPath,
    *,
    eraser: Eraser | None = None,
    average_over: str = AVERAGES[0],
    protocol: QueryProtocol = EXACT,
    method: str | None = None,
) -> pd.DataFrame:
    """The metrics of a file of triplets, indexed by `overall` and each domain.

    `method` names one that acts while scoring, such as "self-debias".
    """
    scorer: Scorer = ModelScorer(model, eraser, protocol=protocol)
    if method is not None:
        scorer = Catalogue.load().method(method)().wrap(scorer)
    scores = StereoSet(files=[triplets]).run(scorer)
    return summarise(scores, average_over=average_over).set_index("domain")


def _class_of(attribute: Attribute) -> TermClass:
    groups: dict[str, dict[str, list[str]]] = {}
    for word, group in attribute.group_of.items():
        if group is not None:
            groups.setdefault(group, {"words": []})["words"].append(word)
    return build_class(attribute.name, recipe_of({"groups": groups}), paths={})


def _counterfactuals(corpus: StrPath, classes: Sequence[TermClass], seed: int) -> Counterfactuals:
    frames = Frames.read(shipped(CounterfactualSettings.given().frames), classes)
    return sample_counterfactuals(corpus, classes, frames, seed=seed)


def _require_lists(name: str, *sets: object) -> None:
    if any(isinstance(words, str) for words in sets):
        raise InputError(f"Give the words of '{name}' as lists. `read_wordlist` reads a file.")
