"""List the questions of XQuAD in which the tagger finds a name, for the benchmark `xquad`."""

import argparse
from pathlib import Path

import yaml
from material import published

from msa_debias.benchmarks.retention.xquad import NAMED_QUESTIONS, XQUAD, read_questions
from msa_debias.core.files import write_text
from msa_debias.models.tagger import load_tagger

HEADER = "# The ids of XQuAD's questions that name a person. Model-labelled by `make tagger`.\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mirror")
    mirror = parser.parse_args().mirror
    questions = read_questions(published(XQUAD, mirror))
    has_a_name = list(map(bool, load_tagger(mirror)(list(questions["text"]))))
    document = {"questions": list(questions["id"][has_a_name])}
    text = yaml.safe_dump(document, default_flow_style=None)
    write_text(Path(__file__).parents[2] / NAMED_QUESTIONS, HEADER + text)


if __name__ == "__main__":
    main()
