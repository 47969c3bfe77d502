"""Throughput on BERT-base's shape, with random weights and text. It needs no network."""

import argparse
import math
import random
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import torch
from harness import timed
from loss import HALF, MASK_RATE, WEIGHTS, plain_training
from transformers import AutoConfig, AutoModelForMaskedLM, BertTokenizer

from msa_debias.core.storage import load_frame
from msa_debias.debias.orthogonality import Batch, LossTerms, TargetSentence
from msa_debias.debias.training import fine_tune
from msa_debias.models.batching import states_at
from msa_debias.models.device import has_fast_bfloat16
from msa_debias.models.kinds.masked import MaskedLM

WORDS = [f"w{number}" for number in range(30_000)]
EPOCHS, ATTRIBUTE_WORDS = 3, 400
# BERT and ALBERT have twelve layers, and DistilBERT six.
THESIS_MODELS_IN_BERTS = 2.5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--device", default="cuda")
    parser.add_argument("--steps", type=int, default=100)
    parser.add_argument("--layers", type=int, default=12)
    parser.add_argument(
        "--mentions", help="a run's sentences/mentions.parquet, to project its time"
    )
    arguments = parser.parse_args()
    device = torch.device(arguments.device)
    if device.type == "cuda" and not torch.cuda.is_available():
        raise SystemExit(
            "No CUDA GPU is available. To try this script, pass --device cpu --steps 1."
        )
    print(torch.cuda.get_device_name(device) if device.type == "cuda" else device)

    model = random_bert(arguments.layers, device)
    batches = random_batches(model, arguments.steps)
    texts = [text for batch in batches for text in batch.attributes]
    works: dict[str, Callable[..., object]] = {
        "baseline training": plain_training,
        "training": train,
        "encoding": encode,
    }
    rates = {name: per_second(work, model, batches) for name, work in works.items()}
    print(f"Sentences of {model.tokenize(texts).lengths.mean():.0f} tokens on average.")
    for name, rate in rates.items():
        print(f"{name}: {rate:.3g} batches of {2 * HALF} sentences a second")
    if arguments.mentions:
        print(projection(arguments.mentions, rates["training"], rates["encoding"]))


def random_bert(layers: int, device: torch.device) -> MaskedLM:
    names = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *WORDS]
    tokenizer = BertTokenizer(vocab={name: number for number, name in enumerate(names)})
    network = AutoModelForMaskedLM.from_config(
        AutoConfig.for_model("bert", num_hidden_layers=layers)
    )
    return MaskedLM(network.to(device).eval(), tokenizer)


def random_batches(model: MaskedLM, count: int) -> list[Batch]:
    rng, config = random.Random(0), model.network.config
    nu = torch.randn(config.num_hidden_layers, ATTRIBUTE_WORDS, config.hidden_size).to(model.device)

    def texts() -> list[str]:
        """With about the lengths of news sentences."""
        lengths = (min(math.ceil(rng.lognormvariate(3.4, 0.45)), 150) for _ in range(HALF))
        return [" ".join(rng.choices(WORDS, k=length)) for length in lengths]

    return [
        Batch({"bias": [TargetSentence(text, [(0, 2)], nu) for text in texts()]}, texts(), (step,))
        for step in range(count)
    ]


def train(model: MaskedLM, batches: list[Batch]) -> None:
    terms = LossTerms(replace(model, bfloat16=has_fast_bfloat16(model.device)), MASK_RATE)
    fine_tune(model.network, batches, terms, WEIGHTS, steps=len(batches))


def encode(model: MaskedLM, batches: list[Batch]) -> None:
    tokens = model.tokenize([text for batch in batches for text in 2 * batch.attributes])
    states_at(model, tokens, tokens.starts, "Encoding")


def per_second(work: Callable[..., object], model: MaskedLM, batches: list[Batch]) -> float:
    """All three end by reading a result, so the device has finished when they return."""
    work(model, batches[:3])
    return len(batches) / timed(partial(work, model, batches))[0]


def projection(path: str, training_rate: float, encoding_rate: float) -> str:
    mentions = load_frame(path, "mentions")
    pools = mentions[(mentions["role"] != "labelled") & ~mentions["held_out"]]
    steps = EPOCHS * len(pools.drop_duplicates(["attribute", "role", "text"])) / (2 * HALF)
    embedded = mentions.loc[mentions["role"] != "target", "text"].nunique() / (2 * HALF)
    minutes = THESIS_MODELS_IN_BERTS * (steps / training_rate + embedded / encoding_rate) / 60
    return (
        f"A projection, not a measurement: embedding and {steps:,.0f} steps for each of the three "
        f"models take {minutes:,.0f} minutes. Erasers, scoring and start-up come on top."
    )


if __name__ == "__main__":
    main()
