"""Train the tagger's adapter from public inputs, and write it into the package."""

import argparse
import logging
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

import peft
import torch
import transformers
from safetensors.torch import save_file
from torch import Tensor
from torch.nn.functional import cross_entropy
from training_texts import SHARE_OF_KINDS, Material, Writer, read_material, unmarked

from msa_debias.data.people.marking import Tagger
from msa_debias.data.text.words import Span
from msa_debias.models.tagger.loading import base_folder, by_segment
from msa_debias.models.tagger.network import ADAPTER, NameNetwork, load_network, with_new_adapter
from msa_debias.models.tagger.segments import (
    BEGINS,
    CONTINUES,
    OUTSIDE,
    Word,
    segments_of,
    words_of,
)

log = logging.getLogger("tagger")

SEED = 0
STEPS = 1500
TEXTS_PER_STEP = 32
LEARNING_RATE = 1.5e-3
WARM_UP_SHARE = 0.05
DEVELOPMENT_TEXTS = 500


def tag_of(start: int, names: Sequence[Span]) -> int:
    """Return the tag of the word that begins at `start`."""
    for first, last in names:
        if first <= start < last:
            return BEGINS if start == first else CONTINUES
    return OUTSIDE


def loss_on(network: NameNetwork, marked_texts: Sequence[str]) -> Tensor:
    """Return the sum of the gate's and the head's cross-entropy, as a mean over the texts."""
    segments: list[list[Word]] = []
    tags = []
    for text, names in map(unmarked, marked_texts):
        for offset, segment in segments_of(text):
            segments.append(words_of(segment))
            tags += [tag_of(offset + word.start, names) for word in segments[-1]]
    at_gate, at_head = network(network.tokenize(segments))
    targets = torch.tensor(tags).repeat(2)
    return cross_entropy(torch.cat([at_gate, at_head]), targets, reduction="sum") / len(segments)


def train(material: Material, folder: Path, out: Path, steps: int) -> None:
    """Train an adapter for the base model in `folder`, and save it in half precision."""
    torch.manual_seed(SEED)
    adapted = with_new_adapter(folder)
    weights = [weight for weight in adapted.parameters() if weight.requires_grad]
    optimiser = torch.optim.AdamW(weights, LEARNING_RATE)
    schedule = transformers.get_linear_schedule_with_warmup(optimiser, WARM_UP_SHARE * steps, steps)
    texts = Writer(material, SEED).texts()
    losses = []
    for step in range(1, steps + 1):
        loss = loss_on(adapted, list(islice(texts, TEXTS_PER_STEP)))
        loss.backward()
        torch.nn.utils.clip_grad_norm_(weights, 1.0)
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
        losses.append(loss.item())
        if step % 50 == 0:
            log.info("Step %d of %d: loss %.3f", step, steps, sum(losses[-50:]) / 50)
    state = peft.get_peft_model_state_dict(adapted)
    save_file({name: weight.half() for name, weight in state.items()}, out)


def report(tagger: Tagger, material: Material) -> None:
    """Log the share of each kind of text whose names are all found exactly, and no others."""
    for kind in SHARE_OF_KINDS:
        drawn = islice(Writer(material, SEED).texts({kind: 1}), DEVELOPMENT_TEXTS)
        # The tagger leaves the full stop of a closing initial or "Jr." out of the name.
        texts, names = zip(*(unmarked(text.replace(".>", ">.")) for text in drawn), strict=True)
        right = sum(found == spans for found, spans in zip(tagger(texts), names, strict=True))
        log.info("Development set, %s: %.1f%% right", kind, 100 * right / len(texts))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mirror")
    parser.add_argument("--steps", type=int, default=STEPS)
    parser.add_argument("--out", type=Path, default=ADAPTER)
    arguments = parser.parse_args()
    logging.basicConfig(format="%(message)s")
    log.setLevel(logging.INFO)
    # With one thread, sums are taken in the same order in every run.
    torch.set_num_threads(1)
    material, folder = read_material(arguments.mirror), base_folder(arguments.mirror)
    train(material.part(held_out=False), folder, arguments.out, arguments.steps)
    network = load_network(folder, "cpu", arguments.out)
    report(by_segment(network.find_names), material.part(held_out=True))


if __name__ == "__main__":
    main()
