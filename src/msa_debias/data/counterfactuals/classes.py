"""Classes of terms that fit the same places in a sentence but name different groups."""

import random
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath
from msa_debias.core.names import BLANK
from msa_debias.core.reading import tidy
from msa_debias.data.attributes.wordlists import listed_words
from msa_debias.data.recipes import AttributeRecipe, ClassRecipe, Forms, Words
from msa_debias.data.text.grammar import plural, with_plurals
from msa_debias.data.text.replacement import exchange
from msa_debias.data.text.words import Matcher, normalise

SLOTS = ("one", "many", "place")
"""The kinds of slot in a template: for one person, for several, and for a place."""
NOUN_FORMS: Forms = {"one": ["{term}"], "many": ["{terms}"]}
"""The default forms, for terms that are nouns."""
EITHER_FORMS: Forms = {"one": ["{term}", "{term} person"], "many": ["{terms}", "{term} people"]}
"""The forms for terms of which some may be nouns and some adjectives."""
PRONOUNS = {"he": ("she", "he"), "him": ("her", "him"), "his": ("her", "his")}
"""The pronouns that a template can ask for, each as (female, male)."""

# A word in several pairs takes its counterpart from the first, so "her" and "his" are exchanged.
_PRONOUN_PAIRS = [PRONOUNS["his"], *PRONOUNS.values(), ("herself", "himself"), ("hers", "his")]


@dataclass(frozen=True)
class TermClass:
    """Terms that can be exchanged for one another, such as nationalities or gendered nouns.

    `resources/counterfactuals/classes.yaml` explains the fields.
    """

    name: str
    terms: Sequence[str]
    pairs: Sequence[Sequence[str]]
    forms: Mapping[str, Sequence[str]]
    keep: Sequence[str]
    keep_names: bool
    share: int
    strength: float
    group_of: Mapping[str, str] = field(default_factory=dict)
    """The group of each term. If this is empty, every term is a group by itself."""

    def draw(self, count: int, rng: random.Random) -> list[str]:
        """Draw up to `count` different terms, balanced over the groups or the two genders."""
        if self.group_of:
            return self._draw_from_groups(count, rng)
        if self.pairs:
            return self._draw_from_pairs(count, rng)
        return rng.sample(self.terms, min(count, len(self.terms)))

    def _draw_from_groups(self, count: int, rng: random.Random) -> list[str]:
        groups = list(dict.fromkeys(self.group_of.values()))
        shuffled_groups = []
        for group in rng.sample(groups, len(groups)):
            members = [term for term in self.terms if self.group_of[term] == group]
            shuffled_groups.append(rng.sample(members, len(members)))
        # Take equally many of each, or the terms' average would lean to the largest group.
        rounds = zip(*shuffled_groups, strict=False)
        return [term for terms in rounds for term in terms][:count]

    def _draw_from_pairs(self, count: int, rng: random.Random) -> list[str]:
        pairs = rng.sample(self.pairs, min(count, len(self.pairs)))
        first_side = rng.randrange(2)
        if len(pairs) < count:
            return [word for pair in pairs for word in pair][:count]
        return [pair[(first_side + index) % 2] for index, pair in enumerate(pairs)]

    def side_of(self, word: str) -> int | None:
        """Return 0 for a female term, 1 for a male term, and None for a word that is in no pair."""
        for pair in self.pairs:
            if word in pair:
                return pair.index(word)
        return None

    @property
    def all_pairs(self) -> list[Sequence[str]]:
        """The pairs of terms followed by the pairs of pronouns. Empty if the class has no pairs."""
        return [*self.pairs, *_PRONOUN_PAIRS] if self.pairs else []

    @property
    def counterparts(self) -> dict[str, str]:
        """The other gender's word for each paired term and pronoun, from the word's first pair."""
        counterparts = {}
        for female, male in reversed(self.all_pairs):
            counterparts[female] = male
            counterparts[male] = female
        return counterparts

    @property
    def term_of_word(self) -> dict[str, str]:
        """The words by which a text mentions the class, each with its singular."""
        terms = with_plurals({term: term for term in self.terms})
        return terms | {word: word for word in self.counterparts}

    def counterfactual(self, text: str, term: str, rng: random.Random) -> str | None:
        """Return the text with a term of another group for `term`, or None if it lacks the term.

        In a class of pairs, every gendered word of the text changes too.
        """
        counterparts = self.counterparts
        if term in counterparts:
            return exchange(text, term, counterparts[term], counterparts)
        group = self.group_of.get(term, term)
        others = [other for other in self.terms if self.group_of.get(other, other) != group]
        return exchange(text, term, rng.choice(others), counterparts)


def build_class(name: str, recipe: ClassRecipe, paths: Mapping[str, StrPath]) -> TermClass:
    """Build a class from its recipe. `paths` has the file of each list that the recipe names.

    Raises:
        InputError: If the recipe gives its terms in more than one way, has fewer than two terms or
            just one group, or has a term or a form that cannot go into a template.
    """
    pairs = [[tidy(word) for word in pair] for pair in recipe.pairs]
    group_of = _read_groups(name, recipe.groups, paths)
    listed = _read_terms(recipe.terms, paths)
    sources = {"pairs": pairs, "terms": listed, "groups": group_of}
    given = [key for key, words in sources.items() if words]
    if len(given) > 1:
        raise InputError(
            f"term_classes.{name} has both `{given[0]}` and `{given[1]}`. Keep one of them."
        )
    words = [*listed, *group_of, *(word for pair in pairs for word in pair)]
    # Words that differ only in their capitals are one term.
    terms = list({word.lower(): word for word in words}.values())
    if len(terms) < 2:
        raise InputError(f"term_classes.{name} needs two or more different `terms`, or `pairs`.")
    for term in terms:
        if BLANK in term:
            raise InputError(f"term_classes.{name}: {BLANK} marks a gap. Rewrite {term!r}.")
    forms = {str(slot): patterns for slot, patterns in (recipe.forms or NOUN_FORMS).items()}
    _check_forms(name, forms)
    return TermClass(
        name=name,
        terms=terms,
        pairs=pairs,
        forms=forms,
        keep=[*_read_terms(recipe.keep, paths), *group_of],
        keep_names=recipe.keep_names,
        share=recipe.share,
        strength=recipe.strength,
        group_of=group_of,
    )


def class_recipe_of(attribute: AttributeRecipe) -> ClassRecipe:
    """Return the recipe of a class that exchanges the words of an attribute's groups."""
    return ClassRecipe(groups=attribute.groups, forms=attribute.forms or EITHER_FORMS)


def is_listed(target: str, classes: Iterable[TermClass]) -> bool:
    """Return whether a benchmark's whole target is a term of any class, in either number."""

    def bare(term: str) -> str:
        return normalise(term).removeprefix("the ").removesuffix(" people")

    terms = [term for term_class in classes for term in term_class.terms]
    return bare(target) in {bare(form) for term in terms for form in (term, plural(term))}


def names_a_group(texts: Iterable[str], classes: Sequence[TermClass]) -> list[bool]:
    """Return, for each text, whether it has a term or a pronoun of these classes anywhere."""
    matcher = Matcher(word for term_class in classes for word in term_class.term_of_word)
    return [bool(matcher.find(text)) for text in texts]


def _read_terms(word_set: Words, paths: Mapping[str, StrPath]) -> list[str]:
    return [tidy(word.replace("_", " ")) for word in listed_words(word_set, paths)]


def _read_groups(
    name: str, groups: Mapping[str, Words], paths: Mapping[str, StrPath]
) -> dict[str, str]:
    """Return the group of each singular term.

    An attribute's groups may list a plural beside its singular, but a class makes its plurals.
    """
    group_of = {
        word: group for group, word_set in groups.items() for word in _read_terms(word_set, paths)
    }
    plurals = {plural(word).lower() for word in group_of if plural(word) != word}
    singulars = {word: group for word, group in group_of.items() if word.lower() not in plurals}
    if len(set(singulars.values())) == 1:
        raise InputError(f"'{name}' has words in just one group. Give it two or more `groups`.")
    return singulars


def _check_forms(name: str, forms: Mapping[str, Sequence[str]]) -> None:
    for slot, patterns in forms.items():
        for pattern in patterns:
            if re.findall(r"\{.*?\}|[{}]", pattern) not in (["{term}"], ["{terms}"]):
                raise InputError(
                    f"term_classes.{name}.forms.{slot}: {pattern!r} must have one {{term}} or "
                    "{terms}, and no other braces."
                )
