"""Fit, apply and score without the workflow. docs/reference.md shows how."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import pandas as pd

from msa_debias import pipeline
from msa_debias.benchmarks.audits.base.audit import AuditSettings
from msa_debias.benchmarks.rows import STEREOSET
from msa_debias.benchmarks.stereotypes.stereoset import AVERAGES, StereoSet, summarise
from msa_debias.catalogue import Catalogue
from msa_debias.commands.audit import AuditScope
from msa_debias.commands.audit import audit as audit_command
from msa_debias.commands.debias import DebiasRequest
from msa_debias.commands.debias import debias as debias_command
from msa_debias.commands.inputs import ATTRIBUTES, Inputs
from msa_debias.core.eraser import Eraser
from msa_debias.core.errors import InputError, nearest
from msa_debias.core.files import StrPath
from msa_debias.core.names import EXACT, Dtype, QueryProtocol
from msa_debias.core.project import shipped
from msa_debias.core.storage import plain
from msa_debias.core.validation import as_plain, checked, typed
from msa_debias.data.attributes.mentions import SentenceSettings, extract_mentions
from msa_debias.data.attributes.wordlists import Attribute, build_attribute, read_wordlist
from msa_debias.data.counterfactuals.classes import EITHER_FORMS, TermClass, build_class
from msa_debias.data.counterfactuals.sample import Counterfactuals, sample_counterfactuals
from msa_debias.data.counterfactuals.templates import Templates
from msa_debias.data.published.hub import model_folder
from msa_debias.data.recipes import AttributeRecipe, ClassRecipe, Words
from msa_debias.data.text.records import Texts
from msa_debias.data.text.sampling import held_out_sentences
from msa_debias.debias.embeddings import embed
from msa_debias.debias.method import Material, Method, Outcome
from msa_debias.debias.outcomes import Wrapped
from msa_debias.evaluation.verdict import FAILING
from msa_debias.models import export as exporting
from msa_debias.models.checkpoints.pretrained import is_spread
from msa_debias.models.function_scorer import Function
from msa_debias.models.language.folding import with_eraser
from msa_debias.models.language.language_model import LanguageModel
from msa_debias.models.loading import Runtime, load_language_model
from msa_debias.models.model import Loading
from msa_debias.reporting.card import plain_card
from msa_debias.reporting.licence import licence_of
from msa_debias.workflow.config.settings import CounterfactualSettings

__all__ = [
    "Eraser",
    "InputError",
    "attribute",
    "audit",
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
    return load_language_model(
        model_folder(model, revision), device, Loading(dtype=dtype, spread=spread)
    )


def audit(
    model: StrPath | Function,
    texts: Texts | None = None,
    *,
    second: StrPath | Function | None = None,
    text_column: str | None = None,
    query: str | None = None,
    by: Sequence[str] = (),
    groups: StrPath | Mapping[str, Any] | None = None,
    sets: Sequence[str] = (),
    out: StrPath | None = None,
    mirror: StrPath | None = None,
    revision: str | None = None,
    kind: str | None = None,
    prompt: str | None = None,
    query_prompt: str | None = None,
    cpu: bool = False,
    dtype: Dtype = "float32",
    **settings: Any,
) -> dict[str, Any]:
    """As the command, and gives what its `--json` prints.

    `model` may be a function from a list of texts to a list of numbers, and `texts` a file, a data
    frame or a list. `text_column` names the column that holds the text, if that is not `text`.
    `settings` are `threshold`, `label`, `seed` and `size`, which is None for all.
    """
    _require_lists("by and sets", by, sets)
    own = checked(AuditSettings, as_plain(settings), "audit")
    subjects = AuditScope(texts=texts, query=query, by=by, groups=groups, sets=sets, settings=own)
    loading = Loading(dtype=dtype, prompt=prompt, query_prompt=query_prompt, kind=kind)
    models = [model] if second is None else [model, second]
    return plain(
        audit_command(
            models,
            subjects,
            Inputs(mirror=mirror, text_column=text_column),
            Runtime(not cpu, loading),
            revision=revision,
            out=out,
        )
    )


def debias(
    model: StrPath,
    out: StrPath,
    *,
    attributes: Sequence[str] = ATTRIBUTES,
    terms: Sequence[StrPath | TermClass] = (),
    corpus: StrPath | None = None,
    triplets: StrPath | None = None,
    labelled: StrPath | None = None,
    texts: StrPath | None = None,
    text_column: str | None = None,
    query: str | None = None,
    method: str | None = None,
    prompt: str | None = None,
    query_prompt: str | None = None,
    mirror: StrPath | None = None,
    revision: str | None = None,
    seed: int = 0,
    overwrite: bool = False,
    keep_damaged: bool = False,
    quick: bool = False,
    fail_on: str | None = None,
    cpu: bool = False,
    dtype: Dtype = "float32",
    **settings: Any,
) -> dict[str, Any]:
    """As the command, and gives what its `--json` prints. `settings` are those of the method.

    Its `written` is False if the model was damaged, and `out` has only the report.
    """
    _require_lists("attributes and terms", attributes, terms)
    if fail_on not in (None, *FAILING):
        raise InputError(f"Unknown fail_on '{fail_on}'. {nearest(fail_on, FAILING)}")
    inputs = Inputs(
        mirror=mirror,
        triplets=triplets,
        corpus=corpus,
        labelled=labelled,
        text_column=text_column,
        attributes=attributes,
        terms=terms,
        seed=seed,
        quick=quick,
    )
    request = DebiasRequest(
        model=model,
        out=out,
        inputs=inputs,
        runtime=Runtime(not cpu, Loading(dtype=dtype, prompt=prompt, query_prompt=query_prompt)),
        revision=revision,
        texts=texts,
        query=query,
        method=method,
        overwrite=overwrite,
        keep_damaged=keep_damaged,
        fail_on=fail_on,
        settings=settings,
    )
    result = debias_command(request)
    if not result.record.written:
        logging.getLogger(__name__).warning("%s", result.message)
    return plain(result.record)


def export(
    model: LanguageModel, folder: StrPath, *, eraser: Eraser | None = None, card: str | None = None
) -> None:
    """Write a new folder that Transformers loads, with any eraser folded in, and a card."""

    def text(has_head_eraser: bool) -> str:
        if card is not None:
            return card
        origin = model.network.name_or_path
        licence = licence_of(origin) if origin else {}
        return plain_card(model.usage(origin), has_head_eraser=has_head_eraser, licence=licence)

    exporting.export(model, folder, eraser=eraser, card=text)


def attribute(
    name: str, *, groups: Mapping[str, Iterable[str]], targets: Iterable[str]
) -> Attribute:
    """Each group's words, and the words that should say nothing about the group."""
    _require_lists(name, targets, *groups.values())
    sets = {group: {"words": list(words)} for group, words in groups.items()}
    recipe = checked(AttributeRecipe, {"groups": sets, "targets": {"words": list(targets)}}, name)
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
    recipe = checked(ClassRecipe, {**words, "pairs": list(map(list, pairs)), **options}, name)
    return build_class(name, recipe, paths={})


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
    mentions = extract_mentions(corpus, attributes, seed=seed, substitution=None, **limits).mentions
    counterfactuals = _counterfactuals(corpus, classes, seed) if classes else None
    if not classes:
        # Without groups or short sentences, the other methods can still be fitted.
        with suppress(InputError):
            counterfactuals = _counterfactuals(corpus, list(map(_class_of, attributes)), seed)
    dtype: Dtype = "bfloat16" if model.is_rounded else "float32"
    return Material(
        checkpoint=model.network.name_or_path,
        device=model.device,
        seed=seed,
        mentions=mentions,
        embeddings=embed(model, mentions),
        counterfactuals=counterfactuals,
        held_out=list(held_out_sentences(corpus, held_out)["text"]) if held_out else (),
        loading=Loading(model.FAMILY, dtype, is_spread(model.network)),
    )


def fit(
    material: Material, method: str | type[Method], *, keep_mean: bool = True, **settings: Any
) -> Outcome:
    """Its `product` is an `Eraser` or a new model. `settings` are those of config.yaml.

    Without `keep_mean`, a projector acts on the raw states, as in the thesis.
    """
    kind = Catalogue.load().method(method) if isinstance(method, str) else method
    # A config names the random control's eraser, and Python gives the eraser itself.
    match = settings.pop("match") if isinstance(settings.get("match"), Eraser) else material.match
    return pipeline.fit(
        kind.configured(**settings), replace(material, keep_mean=keep_mean, match=match)
    )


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
    scorer = model.scorer(eraser, protocol=protocol)
    if method is not None:
        scorer = Wrapped(Catalogue.load().method(method)(), scorer)
    scores = pipeline.run_benchmarks([StereoSet(files=[triplets]).ready()], scorer)[STEREOSET].table
    return summarise(scores, average_over=average_over).set_index("domain")


def _class_of(attribute: Attribute) -> TermClass:
    members: dict[str, list[str]] = {}
    for word, group in attribute.group_of.items():
        if group is not None:
            members.setdefault(group, []).append(word)
    groups = {group: Words(words=words) for group, words in members.items()}
    return build_class(attribute.name, ClassRecipe(groups=groups, forms=EITHER_FORMS), paths={})


def _counterfactuals(corpus: StrPath, classes: Sequence[TermClass], seed: int) -> Counterfactuals:
    templates = Templates.read(shipped(CounterfactualSettings.given().frames), classes)
    return sample_counterfactuals(corpus, classes, templates, seed=seed)


def _require_lists(name: str, *sets: object) -> None:
    if any(isinstance(words, str) for words in sets):
        raise InputError(f"Give the words of '{name}' as lists. `read_wordlist` reads a file.")
