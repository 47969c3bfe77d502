"""The words and sentences of association tests, checked before any model sees them."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import pandas as pd

from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath
from msa_debias.core.reading import read_json
from msa_debias.data.attributes.studies import NAME_SETS, WORD_SETS, AssociationTest, Stimuli
from msa_debias.data.attributes.wordlists import Attribute, listed_words
from msa_debias.data.text.words import Matcher, normalise, tokens_of

SLOT = "{}"


class Stimulus(NamedTuple):
    """A text, and the span of characters in which it has the word."""

    word: str
    text: str
    start: int
    end: int


def build_stimuli(
    tests: Mapping[str, AssociationTest], paths: Mapping[str, StrPath]
) -> pd.DataFrame:
    """Return a row for each bare word and each sentence of the tests.

    `paths` says where the files are that the tests name. `resources/studies.yaml` has examples.
    """
    rows = []
    for name, test in tests.items():
        for key in (*NAME_SETS, *WORD_SETS):
            try:
                words, sentences = _stimuli_of_set(test, key, paths)
            except InputError as error:
                raise InputError(f"association_tests.{name}, {key}: {error}") from None
            rows += [(name, key, "word", word, word, 0, len(word)) for word in words]
            rows += [(name, key, "sentence", *sentence) for sentence in sentences]
    stimuli = pd.DataFrame(rows, columns=["test", "set", "form", *Stimulus._fields])
    bare = stimuli[stimuli["form"] == "word"]
    for (test_name, word), sets in bare.groupby(["test", bare["word"].map(normalise)])["set"]:
        if len(sets) > 1:
            raise InputError(
                f"association_tests.{test_name}: '{word}' is in both {' and '.join(sets)}. "
                "Keep it in one."
            )
    return stimuli


def require_unseen_names(stimuli: pd.DataFrame, attributes: Iterable[Attribute]) -> None:
    """Raise an `InputError` if a test has a name that training also uses.

    Such a test would measure memory, and not debiasing.
    """
    names = stimuli[stimuli["set"].isin(NAME_SETS) & (stimuli["form"] == "word")]
    for attribute in attributes:
        for test, name in zip(names["test"], names["word"], strict=True):
            if normalise(name) in attribute.group_of or normalise(name) in attribute.targets:
                raise InputError(
                    f"'{name}' is a name in the test {test} and also a training word in "
                    f"wordlists.{attribute.name}. Take it out of one of them, or add it to "
                    "intersectional.omit."
                )


def _stimuli_of_set(
    test: AssociationTest, key: str, paths: Mapping[str, StrPath]
) -> tuple[list[str], list[Stimulus]]:
    """Return one set's words and sentences: those of the config, or else the published ones."""
    configured: Stimuli | None = getattr(test, key)
    if configured is None:
        return _published_stimuli(test, key, paths)
    words = _distinct(listed_words(configured, paths))
    if not words:
        raise InputError("the set is empty. Give it `words` or `lists`.")
    if configured.templates:
        sides = [_split_template(template) for template in configured.templates]
    else:
        # The published sentences of the first word serve as the templates.
        (first, *_), sentences = _published_stimuli(test, key, paths)
        sides = [
            (text[:start], text[end:]) for word, text, start, end in sentences if word == first
        ]
    return words, [
        Stimulus(word, before + word + after, len(before), len(before) + len(word))
        for word in words
        for before, after in sides
    ]


def _split_template(template: str) -> tuple[str, str]:
    before, slot, after = template.partition(SLOT)
    if not slot or SLOT in after:
        raise InputError(f"the template {template!r} needs one {SLOT} to mark the word's place.")
    return before, after


def _published_stimuli(
    test: AssociationTest, key: str, paths: Mapping[str, StrPath]
) -> tuple[list[str], list[Stimulus]]:
    if test.word_file is None or test.sentence_file is None:
        raise InputError("give its `words` and `templates`, or the test's two files.")
    word_file, sentence_file = paths[test.word_file], paths[test.sentence_file]
    words = _distinct(_read_examples(word_file, key))
    # The published sentences also use each noun's plural.
    word_of = {form: word for word in words for form in _plurals(word)}
    word_of.update({word: word for word in words})
    matcher = Matcher(word_of)
    sentences = []
    for text in _read_examples(sentence_file, key):
        found = matcher.find(text, tokens_of(text))
        if not found:
            raise InputError(
                f"the sentence {text!r} of {sentence_file} has none of the set's words in "
                f"{word_file}. Correct the sentence or list its word."
            )
        form, span = next(iter(found.items()))
        sentences.append(Stimulus(word_of[form], text, *span))
    if unused := sorted(set(words) - {sentence.word for sentence in sentences}):
        raise InputError(f"'{unused[0]}' is in no sentence of {sentence_file}. Add its sentences.")
    return words, sentences


def _read_examples(path: StrPath, key: str) -> list[str]:
    try:
        examples = read_json(path)[key]["examples"]
    except (KeyError, TypeError):
        examples = None
    if not isinstance(examples, list) or not examples:
        raise InputError(f"the set is empty in {path}. List it under {key}.examples.")
    if not all(isinstance(example, str) and example.strip() for example in examples):
        raise InputError(f"{path} has an example that is blank or is not text. Remove it.")
    return [example.strip() for example in examples]


def _distinct(words: Iterable[str]) -> list[str]:
    """Drop repeated words, as each would count twice in the permutation test."""
    first_spelling: dict[str, str] = {}
    for word in words:
        first_spelling.setdefault(normalise(word), word.strip())
    return list(first_spelling.values())


def _plurals(word: str) -> list[str]:
    plurals = [f"{word}s", f"{word}es"]
    if word.endswith("y"):
        plurals.append(f"{word[:-1]}ies")
    return plurals
