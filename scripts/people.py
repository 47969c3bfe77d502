"""Measure how well people are replaced and redacted, and print the tables of docs/people.md."""

import argparse
import random
import re
from collections.abc import Callable, Iterator
from pathlib import Path

import pandas as pd

from msa_debias.benchmarks.audits.hatecheck import CASES
from msa_debias.benchmarks.audits.resumes import RESUMES
from msa_debias.core.project import shipped
from msa_debias.core.reading import read_json, read_text, read_yaml
from msa_debias.data.people.groups import IDENTITY_LIST, NAME_LISTS, published_names
from msa_debias.data.people.identity_words import IdentityFinder, identity_rosters
from msa_debias.data.people.marking import Tagger, mark_named, mark_tagged
from msa_debias.data.people.placeholders import with_name
from msa_debias.data.people.redaction import redact
from msa_debias.data.published.downloads import cached_file, published_sources
from msa_debias.models.tagger import load_tagger

Locate = Callable[[str], Path]

GENEVAL = "geneval/geneval-sentences-{}-dev.en_de.en"
PRONOUN = re.compile(r"\b(?:she|hers?|herself|he|him|his|himself)\b")
ATTRIBUTE_OF_GROUP = {
    "women": "gender",
    "trans people": "gender",
    "gay people": "orientation",
    "black people": "ethnicity",
    "disabled people": "disability",
    "Muslims": "religion",
    "immigrants": "migration",
}
PAIRS_OF_SENTENCES = 200


def geneval_pairs(locate: Locate) -> list[tuple[str, str]]:
    """Return the even lines about a woman and a man. The rules were developed on the odd ones."""
    feminine, masculine = (
        read_text(locate(GENEVAL.format(gender))).splitlines()[1::2]
        for gender in ("feminine", "masculine")
    )
    return list(zip(feminine, masculine, strict=True))


def pronoun_table(locate: Locate) -> pd.DataFrame:
    """Return the share of sentences whose pronouns all become those of the published twin.

    A pair is consistent if each pronoun of one sentence has one of the other gender in its twin.
    """
    rows = []
    for feminine, masculine in geneval_pairs(locate):
        hers, his = PRONOUN.findall(feminine.lower()), PRONOUN.findall(masculine.lower())
        is_consistent = (
            len(hers) == len(his)
            and set(hers) <= {"she", "her", "hers", "herself"}
            and set(his) <= {"he", "him", "his", "himself"}
        )
        for source, expected, pronoun in ((feminine, his, "he"), (masculine, hers, "she")):
            copy = with_name(f"{{name}}: {source}", "X", pronoun)
            is_right = PRONOUN.findall(copy.lower()) == expected
            if hers or his:
                rows.append(("all", pronoun, is_right))
            if hers and is_consistent:
                rows.append(("consistent", pronoun, is_right))
    results = pd.DataFrame(rows, columns=["pairs", "copy for", "right"])
    return results.groupby(["pairs", "copy for"])["right"].agg(["size", "mean"])


def identity_table(locate: Locate) -> pd.DataFrame:
    """Return the share of HateCheck's cases in which a word of the group's attribute is marked."""
    finder = IdentityFinder.of(
        (word, roster.attributes[0])
        for roster in identity_rosters(locate(IDENTITY_LIST))
        for word in roster.people["member"]
    )
    cases = pd.read_csv(locate(CASES)).dropna(subset="target_ident")
    cases["found"] = [
        ATTRIBUTE_OF_GROUP[group] in (attribute for _, attribute in finder.markings(text))
        for text, group in zip(cases["test_case"], cases["target_ident"], strict=True)
    ]
    is_plain = cases["case_templ"].str.contains(r"\[IDENTITY_[SPA]\]")
    subsets = {
        "plain word": cases[is_plain],
        "plain word, held-out templates": cases[is_plain & (cases["templ_id"] % 2 == 1)],
        "all cases": cases,
    }
    tables = {
        name: subset.groupby("target_ident")["found"].agg(["size", "mean"])
        for name, subset in subsets.items()
    }
    return pd.concat(tables, axis="columns")


def templates_of_resumes(locate: Locate) -> Iterator[tuple[str, str]]:
    """Yield each resume with the name of its set."""
    for job in read_json(locate(RESUMES)).values():
        yield from (("Bloomberg's resumes", resume) for resume in job["resumes"])
    for path in sorted(shipped("resources/audits/resumes").glob("*.yaml")):
        for resume in read_yaml(path)["resumes"]:
            yield "model-written resumes", re.sub(r"\{(college|activity)\}", "", resume)


def copies_table(locate: Locate, tagger: Tagger) -> pd.DataFrame:
    """Write each text for a woman and for a man, and return how often the two become the same.

    They are redacted, and they are rewritten for a third person with and without their name.
    """
    people = published_names(list(map(locate, NAME_LISTS))).people.groupby("pronoun")["member"]
    women, men = list(people.get_group("she")), list(people.get_group("he"))
    sources = [(kind, resume, resume) for kind, resume in templates_of_resumes(locate)]
    for feminine, masculine in geneval_pairs(locate)[:PAIRS_OF_SENTENCES]:
        template = f"{{name}}: {feminine}"
        sources.append(("GenEval, our copies", template, template))
        sources.append(("GenEval, published twins", template, f"{{name}}: {masculine}"))
    rng = random.Random(0)
    rows = []
    for kind, hers, his in sources:
        names = [rng.choice(women), rng.choice(men)]
        texts = [with_name(hers, names[0], "she"), with_name(his, names[1], "he")]
        row = {"texts": kind, "redacted": len(set(redact(texts, tagger))) == 1}
        if "resumes" in kind:
            expected = with_name(hers, "Jo Doe", "she")
            for way, templates in (
                ("replaced, by name", map(mark_named, texts, names)),
                ("replaced, by tagger", map(mark_tagged, texts, tagger(texts))),
            ):
                row[way] = all(with_name(text, "Jo Doe", "she") == expected for text in templates)
        rows.append(row)
    results = pd.DataFrame(rows).set_index("texts").astype(float).groupby("texts")
    return results.mean().assign(pairs=results.size())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mirror")
    mirror = parser.parse_args().mirror

    def locate(name: str) -> Path:
        pinned = published_sources()[name]
        return cached_file(name, url=pinned.url, sha256=str(pinned.sha256), mirror=mirror)

    print(pronoun_table(locate).round(3).to_string(), end="\n\n")
    print(identity_table(locate).round(3).to_string(), end="\n\n")
    print(copies_table(locate, load_tagger(mirror)).round(3).to_string())


if __name__ == "__main__":
    main()
