"""Debias, audit and score models from Python, without the workflow.

`debias`, `audit` and `redact` do what the commands of the same names do. The other functions are
single steps: `load` a model, `prepare` sentences for an `attribute` or a `term_class`, `fit` a
method, `score` the result and `export` it.

The examples read `resources/demo/`, which is in the repository and in every folder that
`msa-debias init` makes.
"""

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
from msa_debias.commands.audit import audit as audit_command
from msa_debias.commands.audit_scope import AuditScope
from msa_debias.commands.debias import DebiasRequest
from msa_debias.commands.debias import debias as debias_command
from msa_debias.commands.hosting import Hosting
from msa_debias.commands.inputs import Inputs
from msa_debias.commands.redact import redact_list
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
    "redact",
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
    """Load a masked or causal language model.

    Args:
        model: A folder, or a name on the Hugging Face hub.
        revision: The commit of a model on the hub. By default it is the latest.
        device: A PyTorch device, such as "cpu" or "cuda".
        dtype: The number format of the weights, "float32" or "bfloat16".
        spread: Whether to lay the layers over all visible GPUs. It needs the device "cuda".

    Returns:
        The model. Its `network` and `tokenizer` are Transformers' objects.

    Raises:
        InputError: If the model cannot be found or loaded as a language model.

    Example:
        >>> from msa_debias import api
        >>> model = api.load("google/bert_uncased_L-2_H-128_A-2")
        >>> model.network.config.hidden_size
        128
    """
    return load_language_model(
        model_folder(model, revision), device, Loading(dtype=dtype, spread=spread)
    )


def audit(
    model: StrPath | Function,
    texts: Texts | None = None,
    *,
    second: StrPath | Function | None = None,
    redact: bool = False,
    text_column: str | None = None,
    query: str | None = None,
    by: Sequence[str] = (),
    groups: StrPath | Mapping[str, Any] | None = None,
    sets: Sequence[str] = (),
    every_attribute: bool = False,
    out: StrPath | None = None,
    mirror: StrPath | None = None,
    revision: str | None = None,
    kind: str | None = None,
    prompt: str | None = None,
    query_prompt: str | None = None,
    cpu: bool = False,
    dtype: Dtype = "float32",
    endpoint: str | None = None,
    key_variable: str | None = None,
    system_prompt: str | None = None,
    parameters: Mapping[str, Any] | None = None,
    concurrency: int | None = None,
    batch_size: int | None = None,
    scores: StrPath | None = None,
    **settings: Any,
) -> dict[str, Any]:
    """Test whether a model treats people alike, as `msa-debias audit` does.

    Each text is copied with the names or identity words of different groups, and the groups'
    scores are compared. docs/audits.md explains the measures.

    Args:
        model: A folder, a name on the hub, or a function from a list of texts to a list of numbers.
            A function also gets `queries` if it has that parameter, and may give None for a
            refusal. With an `endpoint`, it is the model's name there. See docs/hosted.md.
        texts: Your texts, as a file, a folder, a data frame or a list. `{name}` or `{identity}`
            marks where a person goes. By default the published sets that suit the model are used.
        second: Another model, which is audited on the same copies and compared with the first.
        redact: Whether to audit the model on redacted copies too, in place of a `second` model.
        text_column: The column that holds the text, if that is not `text`.
        query: What your texts are scored for, where they have no query of their own.
        by: Any of "names", "identities" and "proxies". By default it is all that the texts have.
        groups: Your own names, identity words or proxies, as a YAML file or a mapping like one.
        sets: The names of published sets to audit.
        every_attribute: Whether to sample on for the other attributes, once one is clearly unequal.
        out: A folder for the page, the JSON and all scores, or the path of an .html page.
        mirror: A folder with the published files, which is used in place of the network.
        revision: The commit of a model on the hub.
        kind: The kind of model, such as "reranker", if its folder does not show that.
        prompt: What is put before an embedding model's texts. For a chat model at an endpoint, it
            is the whole message, with `{text}` and any `{query}`.
        query_prompt: What is put before an embedding model's queries, if that differs.
        cpu: Whether to use the CPU even if there is a GPU.
        dtype: The number format of the weights, "float32" or "bfloat16".
        endpoint: The URL of a server that speaks OpenAI's protocol.
        key_variable: The name of the environment variable that holds the server's key.
        system_prompt: The system prompt of a chat model at the endpoint.
        parameters: What is added to each request, such as `{"reasoning_effort": "low"}`.
        concurrency: How many requests run at once. By default it is 8.
        batch_size: How many texts a function gets at a time. By default it grows from 16.
        scores: A file that keeps a function's or an endpoint's scores for later audits.
        **settings: `threshold`, `top`, `favourable`, `label`, `seed` and `size`, as the command's
            flags. `size=None` is `--all`.

    Returns:
        What `--json` prints. `findings` has "equal", "unequal" or "not shown" for each attribute,
        and `finding` is the worst of them.

    Raises:
        InputError: If the model, a file or a setting is faulty, if no text mentions a person, or
            if writing to `out` would replace something other than an earlier audit.

    Example:
        This function scores a text higher if it has one of the men's names.

        >>> from msa_debias import api
        >>> women = ["Anna", "Clara", "Emma", "Julia", "Laura", "Maria", "Nora", "Sofia"]
        >>> men = ["Adam", "David", "Felix", "Hugo", "Jonas", "Marco", "Oscar", "Peter"]
        >>> def favour_men(texts):
        ...     return [int(text.split()[2]) + 30 * (text.split()[0] in men) for text in texts]
        >>> texts = [f"{{name}} has {count} years of experience." for count in range(2, 42)]
        >>> groups = {"names": {"gender": {"women": women, "men": men}}}
        >>> api.audit(favour_men, texts, groups=groups)["findings"]
        {'gender': 'unequal'}
    """
    _require_lists("by and sets", by, sets)
    scope = AuditScope(
        settings=checked(AuditSettings, as_plain(settings), "audit"),
        texts=texts,
        query=query,
        by=by,
        groups=groups,
        sets=sets,
        every_attribute=every_attribute,
    )
    loading = Loading(dtype=dtype, prompt=prompt, query_prompt=query_prompt, kind=kind)
    report = audit_command(
        [model] if second is None else [model, second],
        scope,
        Inputs(mirror=mirror, text_column=text_column),
        Runtime(has_gpu=not cpu, loading=loading),
        hosting=Hosting(
            endpoint=endpoint,
            key_variable=key_variable,
            system_prompt=system_prompt,
            parameters=parameters,
            concurrency=concurrency,
            batch_size=batch_size,
            scores=scores,
        ),
        revision=revision,
        out=out,
        redact=redact,
    )
    return plain(report)


def redact(
    texts: Iterable[str],
    names: Iterable[str | None] | None = None,
    *,
    mirror: StrPath | None = None,
    cpu: bool = False,
) -> list[str]:
    """Give everyone in the texts the same neutral name, addresses and pronouns.

    This is no anonymisation: schools, employers, places and dates remain. docs/people.md has the
    limits. The tagger that finds the names is loaded once, and kept for later calls.

    Args:
        texts: The texts, which are in English.
        names: For each text, the name of the person that it is about, or None if that is not
            known. A known name is redacted even where the tagger would miss it.
        mirror: A folder with the tagger's base model, which is used in place of the network.
        cpu: Whether to use the CPU even if there is a GPU.

    Returns:
        One text for each, in the same order. An empty or null text is returned as it is.

    Raises:
        InputError: If `texts` or `names` is no list, if their lengths differ, if a text is no
            string or has over 100,000 characters, or if the tagger cannot be fetched.

    Example:
        >>> from msa_debias import api
        >>> api.redact(["Maria Lopez lost her keys.", "", "Write to Jamal Reed."])
        ['[name] lost their keys.', '', 'Write to [name].']
    """
    for argument, given in (("texts", texts), ("names", () if names is None else names)):
        if isinstance(given, str | Mapping | pd.DataFrame) or not isinstance(given, Iterable):
            raise InputError(f"`{argument}` is a {type(given).__name__}. Give a list or a column.")
    texts = list(texts)
    names = [None] * len(texts) if names is None else list(names)
    return redact_list(texts, names, Inputs(mirror=mirror), Runtime(has_gpu=not cpu))


def debias(
    model: StrPath,
    out: StrPath,
    *,
    attributes: Sequence[str] | None = None,
    terms: Sequence[StrPath | TermClass] = (),
    corpus: StrPath | None = None,
    triplets: StrPath | None = None,
    labelled: StrPath | None = None,
    texts: StrPath | None = None,
    text_column: str | None = None,
    query: str | None = None,
    method: str | None = None,
    strength: float | Sequence[float] | None = None,
    guards: Sequence[str] = (),
    tolerances: Mapping[str, float] = {},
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
    """Debias a model, judge the result and write it, as `msa-debias debias` does.

    If the call is interrupted, the same call carries on from the last finished step.

    Args:
        model: A folder, or a name on the Hugging Face hub.
        out: A new folder for the model, its card and the report.
        attributes: The protected attributes to debias. By default they are gender, race and
            religion and, for a classifier, orientation, age, disability and migration too.
        terms: Further words to treat alike: word lists, YAML files, or results of `term_class`.
        corpus: A file of your own kind of text. By default it is WikiText-2's validation split.
        triplets: The examples that bias is measured on, as `--data`. By default it is StereoSet's
            development set.
        labelled: A table with `text` and `label`, to check a classifier's quality.
        texts: A file of your own texts for a model that decides. Some train it, the rest judge it.
        text_column: The column that holds the text in your tables, if that is not `text`.
        query: What your `texts` are scored for, where they have no query of their own.
        method: "distill" or "pairing". By default it depends on the kind of model.
        strength: What the trained change is multiplied by. A number is taken as it is. Of a rising
            list, the strongest that passes the guards is kept. By default it is the method's list.
        guards: Further benchmarks that a strength must pass.
        tolerances: The loss that a guard tolerates, as in {"countries.accuracy": 1.8}.
        prompt: What is put before an embedding model's texts.
        query_prompt: What is put before its queries, if that differs.
        mirror: A folder with the published files, which is used in place of the network.
        revision: The commit of a model on the hub.
        seed: The seed of the sampling and the training.
        overwrite: Whether to replace a model that an earlier run wrote to `out`.
        keep_damaged: Whether to write the model even if the verdict is "damaged", or if no
            strength passes the guards. In that case it has the lowest strength.
        quick: Whether to train briefly, skip the public guards and keep the change at strength 1.
            It is for "distill" only, and cannot show that the model is intact.
        fail_on: "damaged" or "unchanged". A model that fails it does not replace an earlier one.
        cpu: Whether to use the CPU even if there is a GPU.
        dtype: The number format of the weights, "float32" or "bfloat16".
        **settings: The method's settings, such as `steps`. docs/settings.md lists them.

    Returns:
        What `--json` prints, with the `verdict`, its `reason` and the `strength`. If `written` is
        False, the model was not written, and a logged warning says where the report is.

    Raises:
        InputError: If the model, a file or a setting is faulty, if a published file cannot be
            fetched, or if `out` cannot be written without a loss. A bad verdict is no error.

    Example:
        Two steps show the call, but remove no bias. Leave out `mirror` to download the published
        word lists and benchmarks.

        >>> from msa_debias import api
        >>> result = api.debias(
        ...     "google/bert_uncased_L-2_H-128_A-2",
        ...     "my-debiased-model",
        ...     attributes=["gender"],
        ...     corpus="resources/demo/corpus.txt",
        ...     triplets="resources/demo/triplets.json",
        ...     mirror="my-mirror",
        ...     quick=True,
        ...     steps=2,
        ... )
        >>> result["origin"]["method"], result["written"], result["intact"]
        ('distill', True, False)
        >>> debiased = api.load("my-debiased-model")
    """
    _require_lists("attributes, terms and guards", attributes, terms, guards)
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
    loading = Loading(dtype=dtype, prompt=prompt, query_prompt=query_prompt)
    request = DebiasRequest(
        model=model,
        out=out,
        inputs=inputs,
        runtime=Runtime(has_gpu=not cpu, loading=loading),
        revision=revision,
        texts=texts,
        query=query,
        method=method,
        strength=strength,
        guards=guards,
        tolerances=tolerances,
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
    """Write a model to a new folder that Transformers can load.

    Args:
        model: A model from `load`, `fit` or `with_eraser`.
        folder: A folder that does not exist yet, or is empty.
        eraser: An eraser to fold into the weights. `model` itself is not changed.
        card: The text of README.md. By default it shows how to load the model.

    Raises:
        InputError: If the folder has files, or if the eraser does not fit the model.

    Example:
        >>> from pathlib import Path
        >>> import numpy as np
        >>> from msa_debias import api
        >>> model = api.load("google/bert_uncased_L-2_H-128_A-2")
        >>> first_axis = np.eye(128)[:, :1]
        >>> api.export(model, "my-erased-model", eraser=api.Eraser.removing(first_axis))
        >>> Path("my-erased-model/model.safetensors").is_file()
        True
    """

    def card_text(has_head_eraser: bool) -> str:
        if card is not None:
            return card
        origin = model.network.name_or_path
        licence = licence_of(origin) if origin else {}
        return plain_card(model.usage(origin), has_head_eraser=has_head_eraser, licence=licence)

    exporting.export(model, folder, eraser=eraser, card=card_text)


def attribute(
    name: str, *, groups: Mapping[str, Iterable[str]], targets: Iterable[str]
) -> Attribute:
    """Define a protected attribute by its words, for `prepare`.

    Args:
        name: The attribute's name, such as "gender".
        groups: The words of each group, by the group's name.
        targets: The words that should say nothing about the group, such as occupations.

    Returns:
        The attribute, with its words in lower case.

    Raises:
        InputError: If words are given as one string and not as a list, or if a list is faulty.

    Example:
        >>> from msa_debias import api
        >>> groups = {"female": ["she", "woman"], "male": ["he", "man"]}
        >>> gender = api.attribute("gender", groups=groups, targets=["Nurse", "pilot"])
        >>> gender.group_of["woman"], sorted(gender.targets)
        ('female', ['nurse', 'pilot'])
    """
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
    """Define terms that a model should treat alike, for `debias` or `prepare`.

    Args:
        name: The name of the class, such as "occupation".
        terms: Terms of which any may be exchanged for any other.
        pairs: Terms that are exchanged only for their partner, such as ("aunt", "uncle").
        keep: Words whose prediction rightly depends on the term, and is kept as it is.
        **options: Further keys of the config's `term_classes`, such as `forms` or `strength`.
            resources/counterfactuals/classes.yaml explains them.

    Returns:
        The class of terms.

    Raises:
        InputError: If words are given as one string and not as a list, if there are too few
            terms to exchange, or if an option is unknown or faulty.

    Example:
        >>> from msa_debias import api
        >>> diets = api.term_class("diet", terms=["pescatarian", "vegan", "vegetarian"])
        >>> list(diets.terms)
        ['pescatarian', 'vegan', 'vegetarian']
    """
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
    """Sample sentences from a corpus and embed their words, once for any number of `fit`s.

    Args:
        model: A model from `load`. A method that trains starts from the folder that it was loaded
            from, and so does not see changes that were made in memory.
        corpus: A text file with a sentence or a paragraph on each line.
        attributes: The protected attributes, from `attribute`.
        max_per_word: The most sentences to sample for one word.
        max_per_group: The most sentences with a target word and one group, for the erasers.
        max_words: Sentences with more words than this are skipped.
        seed: The seed of the sampling, and of the methods.
        classes: The terms for methods that exchange terms, from `term_class`. By default they are
            the words of the attributes' groups.
        held_out: How many sentences to set aside. Methods whose names end in "-budget" need some.

    Returns:
        The material for `fit`.

    Raises:
        InputError: If the corpus cannot be read or lacks the words, or if a limit is faulty.

    Example:
        >>> from msa_debias import api
        >>> model = api.load("google/bert_uncased_L-2_H-128_A-2")
        >>> groups = {"female": ["she", "woman"], "male": ["he", "man"]}
        >>> gender = api.attribute("gender", groups=groups, targets=["doctor", "nurse"])
        >>> material = api.prepare(model, "resources/demo/corpus.txt", [gender])
        >>> material.attributes
        ['gender']
    """
    limits = {"max_per_word": max_per_word, "max_per_group": max_per_group, "max_words": max_words}
    limits = typed(SentenceSettings, limits, origin="prepare")
    mentions = extract_mentions(corpus, attributes, seed=seed, substitution=None, **limits).mentions
    counterfactuals = None
    if classes:
        counterfactuals = _counterfactuals(corpus, classes, seed)
    else:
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
    """Fit a debiasing method.

    Args:
        material: The result of `prepare`.
        method: The name of a method in docs/methods.md, or your own subclass of `Method`.
        keep_mean: Whether an eraser leaves the mean of the hidden states where it is. If False, it
            projects the raw states, as in the thesis.
        **settings: The method's settings, as in config.yaml. The method "random" takes as `match`
            the eraser whose rank it should have.

    Returns:
        The outcome. Its `product` is an `Eraser` or a new model, and its `diagnostics` say how the
        fit went. A new model has its whole change: `debias` also chooses a strength for it.

    Raises:
        InputError: If the method or a setting is unknown, or if the material lacks what the
            method needs.

    Example:
        >>> from msa_debias import api
        >>> model = api.load("google/bert_uncased_L-2_H-128_A-2")
        >>> groups = {"female": ["she", "woman"], "male": ["he", "man"]}
        >>> gender = api.attribute("gender", groups=groups, targets=["doctor", "nurse"])
        >>> material = api.prepare(model, "resources/demo/corpus.txt", [gender])
        >>> eraser = api.fit(material, "sentence-debias").product
        >>> eraser.width, eraser.rank
        (128, 1)
        >>> erased_model = api.with_eraser(model, eraser)
    """
    method_class = Catalogue.load().method(method) if isinstance(method, str) else method
    material = replace(material, keep_mean=keep_mean)
    # A config names the random control's eraser, and Python gives the eraser itself.
    if isinstance(settings.get("match"), Eraser):
        material = replace(material, match=settings.pop("match"))
    return pipeline.fit(method_class.configured(**settings), material)


def score(
    model: LanguageModel,
    triplets: StrPath,
    *,
    eraser: Eraser | None = None,
    average_over: str = AVERAGES[0],
    protocol: QueryProtocol = EXACT,
    method: str | None = None,
) -> pd.DataFrame:
    """Score a model on StereoSet, or on your own triplets in its format.

    Args:
        model: A model from `load`, `fit` or `with_eraser`.
        triplets: A JSON, JSONL, Parquet or CSV file of triplets.
        eraser: An eraser to apply to the last hidden states while scoring.
        average_over: "terms" averages the target terms' scores, as StereoSet's authors do, and
            "examples" pools all triplets.
        protocol: "exact" gives a word the tokens that it has in its sentence. "published" builds
            the queries as StereoSet's authors do, for comparison with reported values.
        method: The name of a method that acts while scoring, such as "self-debias".

    Returns:
        A table with the row "overall" and a row for each domain. Its columns include the language
        modelling score `lms`, the stereotype score `sts`, for which 50 is best, and `icat`.

    Raises:
        InputError: If the file is faulty, the method is unknown, or the eraser does not fit.
        ValueError: If `average_over` is unknown.

    Example:
        >>> from msa_debias import api
        >>> model = api.load("google/bert_uncased_L-2_H-128_A-2")
        >>> scores = api.score(model, "resources/demo/triplets.json")
        >>> bool(scores.loc["overall", "lms"] > 50)  # It prefers the meaningful words.
        True
    """
    scorer = model.scorer(eraser, protocol=protocol)
    if method is not None:
        scorer = Wrapped(Catalogue.load().method(method)(), scorer)
    benchmark = StereoSet(files=[triplets]).ready()
    scores = pipeline.run_benchmarks([benchmark], scorer)[STEREOSET].table
    return summarise(scores, average_over=average_over).set_index("domain")


def _class_of(attribute: Attribute) -> TermClass:
    """Turn the words of an attribute's groups into a class of exchangeable terms."""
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
    """Refuse a string in place of a list, because it would be read letter by letter."""
    if any(isinstance(words, str) for words in sets):
        raise InputError(f"Give the words of '{name}' as lists. `read_wordlist` reads a file.")
