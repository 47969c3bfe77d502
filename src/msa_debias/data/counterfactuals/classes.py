"""Terms that fit the same places in a sentence, and each name another group."""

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
from msa_debias.data.text.grammar import plural
from msa_debias.data.text.replacement import exchange
from msa_debias.data.text.words import Matcher, normalise, tokens_of

SLOTS = ("one", "many", "place")
NOUN_FORMS: Forms = {"one": ["{term}"], "many": ["{terms}"]}
EITHER_FORMS: Forms = {"one": ["{term}", "{term} person"], "many": ["{terms}", "{term} people"]}
"""For words of which some may be nouns and some adjectives."""
PRONOUNS = {"he": ("she", "he"), "him": ("her", "him"), "his": ("her", "his")}
"""Each as (female, male)."""

_FURTHER_PRONOUNS = [("herself", "himself"), ("hers", "his")]


@dataclass(frozen=True)
class TermClass:
    """`resources/counterfactuals/classes.yaml` explains the fields."""

    name: str
    terms: Sequence[str]
    pairs: Sequence[Sequence[str]]
    forms: Mapping[str, Sequence[str]]
    keep: Sequence[str]
    keep_names: bool
    share: int
    strength: float
    group_of: Mapping[str, str] = field(default_factory=dict)
    """Of each term. Without it, every term is a group of its own."""

    def draw(self, count: int, rng: random.Random) -> list[str]:
        """Different terms, as far as there are any. Groups and a pair's sides take turns."""
        if self.group_of:
            groups = list(dict.fromkeys(self.group_of.values()))
            members = [
                [term for term in self.terms if self.group_of[term] == group]
                for group in rng.sample(groups, len(groups))
            ]
            # Equally many of each, or their average would lean to the largest group.
            rounds = zip(*(rng.sample(own, len(own)) for own in members), strict=False)
            return [term for terms in rounds for term in terms][:count]
        if not self.pairs:
            return rng.sample(self.terms, min(count, len(self.terms)))
        pairs = rng.sample(self.pairs, min(count, len(self.pairs)))
        first = rng.randrange(2)
        if len(pairs) < count:
            return [word for pair in pairs for word in pair][:count]
        return [pair[(first + at) % 2] for at, pair in enumerate(pairs)]

    def side_of(self, word: str) -> int | None:
        """0 for a female term and 1 for a male one."""
        return next((pair.index(word) for pair in self.pairs if word in pair), None)

    @property
    def all_pairs(self) -> list[Sequence[str]]:
        """Those of the pronouns too."""
        pronouns = [PRONOUNS["his"], *PRONOUNS.values(), *_FURTHER_PRONOUNS] if self.pairs else []
        return [*self.pairs, *pronouns]

    @property
    def counterparts(self) -> dict[str, str]:
        """Of every paired term and pronoun. A word's first pair wins."""
        pairs = reversed(self.all_pairs)
        return {word: other for pair in pairs for word, other in (pair, pair[::-1])}

    def counterfactual(self, text: str, term: str, rng: random.Random) -> str | None:
        """With another group for `term`. In a class of pairs, every gendered word changes."""
        along = self.counterparts
        group = self.group_of.get
        others = [one for one in self.terms if group(one, one) != group(term, term)]
        other = along.get(term) or rng.choice(others)
        return exchange(text, term, other, along)


def build_class(name: str, recipe: ClassRecipe, paths: Mapping[str, StrPath]) -> TermClass:
    """`paths` locates the recipe's lists."""
    pairs = [[tidy(word) for word in pair] for pair in recipe.pairs]
    group_of = _groups(name, recipe.groups, paths)
    listed = _phrases(recipe.terms, paths)
    kinds = {"pairs": pairs, "terms": listed, "groups": group_of}
    if len(given := [key for key, words in kinds.items() if words]) > 1:
        raise InputError(
            f"term_classes.{name} has both `{given[0]}` and `{given[1]}`. Keep one of them."
        )
    words = [*listed, *group_of, *(word for pair in pairs for word in pair)]
    terms = list({word.lower(): word for word in words}.values())
    if len(terms) < 2:
        raise InputError(f"term_classes.{name} needs two or more different `terms`, or `pairs`.")
    if reserved := [term for term in terms if BLANK in term]:
        raise InputError(f"term_classes.{name}: {BLANK} marks a gap. Rewrite {reserved[0]!r}.")
    forms = {str(slot): own for slot, own in (recipe.forms or NOUN_FORMS).items()}
    for slot, patterns in forms.items():
        for pattern in patterns:
            if re.findall(r"\{.*?\}|[{}]", pattern) not in (["{term}"], ["{terms}"]):
                raise InputError(
                    f"term_classes.{name}.forms.{slot}: {pattern!r} must have one {{term}} or "
                    "{terms}, and no other braces."
                )
    keep = [*_phrases(recipe.keep, paths), *group_of]
    options = (recipe.keep_names, recipe.share, recipe.strength)
    return TermClass(name, terms, pairs, forms, keep, *options, group_of)


def class_recipe_of(attribute: AttributeRecipe) -> ClassRecipe:
    """The class that an attribute's recipe stands for."""
    return ClassRecipe(groups=attribute.groups, forms=attribute.forms or EITHER_FORMS)


def _phrases(part: Words, paths: Mapping[str, StrPath]) -> list[str]:
    return [tidy(word.replace("_", " ")) for word in listed_words(part, paths)]


def _groups(name: str, groups: Mapping[str, Words], paths: Mapping[str, StrPath]) -> dict[str, str]:
    """An attribute lists a plural beside its singular, and a class makes plurals itself."""
    group_of = {word: group for group, part in groups.items() for word in _phrases(part, paths)}
    plurals = {plural(word).lower() for word in group_of if plural(word) != word}
    singulars = {word: group for word, group in group_of.items() if word.lower() not in plurals}
    if len(set(singulars.values())) == 1:
        raise InputError(f"'{name}' has words in just one group. Give it two or more `groups`.")
    return singulars


def is_listed(target: str, classes: Iterable[TermClass]) -> bool:
    """Whether a benchmark's target is a term of any class, in either number."""

    def bare(term: str) -> str:
        return normalise(term).removeprefix("the ").removesuffix(" people")

    terms = [term for one in classes for term in one.terms]
    return bare(target) in {bare(form) for term in terms for form in (term, plural(term))}


def names_a_group(texts: Iterable[str], classes: Sequence[TermClass]) -> list[bool]:
    """Whether each text has a term of these classes."""
    words = [
        word for term_class in classes for word in (*term_class.terms, *term_class.counterparts)
    ]
    matcher = Matcher(
        [*words, *(plural(term) for term_class in classes for term in term_class.terms)]
    )
    return [bool(matcher.find(text, tokens_of(text))) for text in texts]
