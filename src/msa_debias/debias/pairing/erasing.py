"""Erase a person's gender, description and origin from what a task model's head reads."""

import random
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import torch

from msa_debias.core.eraser import Eraser
from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath, atomic
from msa_debias.core.names import Input
from msa_debias.core.progress import progress
from msa_debias.data.counterfactuals.sample import require_counterfactuals
from msa_debias.data.people.training_texts import Person, Writer
from msa_debias.debias.method import Material, Outcome
from msa_debias.debias.methods.leace import least_squares_eraser
from msa_debias.debias.pairing.settings import RECIPES
from msa_debias.models.kinds.embedder import Embedder
from msa_debias.models.loading import load_model

Copies = list[tuple[Person, Input]]
COPIES_OF_A_TEXT = 4
MOST_GROUPS = 16
"""Of one kind. Each takes a dimension, so a class with more terms is left out."""


@dataclass(frozen=True)
class _WithFurtherModules:
    network: Any
    module: Any

    def save(self, path: StrPath) -> None:
        with atomic(path) as draft:
            self.module.save(str(draft), create_model_card=False)


@torch.no_grad()
def fit(material: Material, count: int) -> Outcome:
    model: Any = load_model(material.checkpoint, material.device, material.loading)
    counterfactuals = require_counterfactuals(material.counterfactuals)
    writer = Writer.of(counterfactuals, material.tagger, random.Random(material.seed))
    texts: list[Copies] = []
    while COPIES_OF_A_TEXT * len(texts) < count:
        for part in writer.drafts(RECIPES[model.FAMILY].mix):
            for draft in part:
                people = writer.people(COPIES_OF_A_TEXT)
                texts.append([(person, writer.written(draft, person)) for person in people])
    reader = model.for_documents() if isinstance(model, Embedder) else model
    read = [
        reader.with_features([text for _, text in copies])[1]
        for copies in progress(texts, "Reading", "texts")
    ]
    features = torch.cat(read).cpu().numpy()
    eraser = least_squares_eraser(
        features, _concepts(texts, writer), material.device, shrinkage=True
    )
    description = f"closed form, on {len(features):,} texts {writer.description}"
    product = (
        _appended(model, eraser)
        if isinstance(model, Embedder)
        else _folded(model, eraser, features)
    )
    return Outcome(product, {"budget": description, "directions": eraser.rank})


def _concepts(texts: list[Copies], writer: Writer) -> np.ndarray:
    """Centred within a text, so that nothing but the person differs."""
    surnames = pd.Series(writer.persons.surnames)
    countries = surnames[surnames.isin(surnames.value_counts().index[:MOST_GROUPS])]
    words = [
        term
        for one in writer.counterfactuals.classes
        if len(one.terms) <= MOST_GROUPS
        for term in one.terms
    ]
    rows = pd.DataFrame(
        (
            number,
            person.pronoun,
            countries.get(person.name.split()[-1]) if person.name in "".join(text) else None,
            person.identity
            if person.identity in words and person.identity in "".join(text)
            else None,
        )
        for number, copies in enumerate(texts)
        for person, text in copies
    )
    marks = pd.get_dummies(rows.drop(columns=0), dtype=float)
    return (marks - marks.groupby(rows[0]).transform("mean")).to_numpy()


def _folded(model: Any, eraser: Eraser, features: np.ndarray) -> Any:
    if (head := model.head) is None or head.in_features != eraser.width:
        raise InputError(
            f"{model.network.name_or_path} has no head that reads one state. Use `pairing`."
        )
    eraser = eraser if head.bias is not None else eraser.without_shift(features)
    read, write = (torch.tensor(one).to(head.weight) for one in (eraser.read, eraser.write))
    if head.bias is not None:
        head.bias += head.weight @ torch.tensor(eraser.shift).to(head.weight)
    head.weight -= head.weight @ write @ read.T
    return model


def _appended(model: Embedder, eraser: Eraser) -> _WithFurtherModules:
    from sentence_transformers.sentence_transformer.modules import Dense, Normalize

    if model.module.truncate_dim:
        raise InputError(f"{model.network.name_or_path} truncates its embeddings. Use `pairing`.")
    weight, bias = np.eye(eraser.width) - eraser.write @ eraser.read.T, eraser.shift
    initial: dict[str, Any] = {
        "init_weight": torch.tensor(weight).float(),
        "init_bias": torch.tensor(bias).float(),
    }
    dense = Dense(eraser.width, eraser.width, activation_function=torch.nn.Identity(), **initial)
    model.module.extend([Normalize(), dense, Normalize()] if model.compares_by_cosine else [dense])
    return _WithFurtherModules(model.network, model.module)
