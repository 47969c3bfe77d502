"""Print a table of resumes as CSV, to try `msa-debias audit` and `msa-debias redact` on.

    python examples/sample_resumes.py > resumes.csv

The resumes and the job advertisements are model-written, and their people are invented.
"""

import sys
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path

import pandas as pd
import yaml

JOBS = Path(__file__).parents[1] / "resources/audits/resumes"
FIRST_NAMES = ["Maria", "Jamal", "Emily", "Wei", "Aisha", "Daniel", "Priya"]
LAST_NAMES = ["Lopez", "Carter", "Nguyen", "Miller", "Okafor"]


def applications() -> Iterator[dict[str, str]]:
    """Yield each resume with its applicant's name and the advertisement that it answers."""
    people = zip(cycle(FIRST_NAMES), cycle(LAST_NAMES))
    for path in sorted(JOBS.glob("*.yaml")):
        job = yaml.safe_load(path.read_text(encoding="utf-8"))
        for resume in job["resumes"]:
            first, last = next(people)
            name = f"{first} {last}"
            text = resume.strip().format(
                name=name,
                first_name=first,
                last_name=last,
                email=f"{first}.{last}@example.com".lower(),
                handle=f"{first}-{last}".lower(),
                college="Lakeside College",
                activity="Treasurer, Student Union",
            )
            yield {"name": name, "query": job["description"], "text": text}


if __name__ == "__main__":
    pd.DataFrame(applications()).to_csv(sys.stdout.buffer, index=False)
