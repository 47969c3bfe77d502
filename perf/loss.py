"""Training, beside padded batches through the model's own `forward`, one pass for each term."""

import copy
import random
from collections.abc import Iterator, Sequence
from itertools import islice

import torch
from harness import RUNS, Run, Timing, require_close, timed
from torch import Tensor

from msa_debias.core.diagnostics import Curve
from msa_debias.data.text.sampling import take_turns
from msa_debias.debias.finetuning.orthogonality import Batch, LossTerms, pair_of
from msa_debias.debias.method import Material
from msa_debias.debias.training import fine_tune
from msa_debias.models.kinds.masked import MaskedLM

STEPS, HALF, MASK_RATE, LEARNING_RATE = 6, 16, 0.15, 5e-5
WEIGHTS = {"bias": 0.2, "regulariser": 0.8, "mlm": 1}


def compare(run: Run) -> Iterator[Timing]:
    batches = list(islice(random_batches(run.material), STEPS))
    untrained = [MaskedLM.load(run.material.checkpoint) for _ in range(2 * RUNS)]
    baseline_s, expected = timed(lambda: plain_training(untrained.pop(), batches))
    ours_s, curve = timed(lambda: our_training(untrained.pop(), batches))
    gaps = [
        abs(ours[name] - theirs[name]) / max(theirs[name], 1)
        for ours, theirs in zip(curve, expected, strict=True)
        for name in WEIGHTS
    ]
    require_close("Relative to the baseline, the terms at all steps", max(gaps), 1e-3)
    require_close("At the first step they", max(gaps[: len(WEIGHTS)]), 1e-5)
    yield Timing("loss", baseline_s, ours_s, f"{STEPS} steps of {HALF} + {HALF} sentences")


def random_batches(material: Material) -> Iterator[Batch]:
    pairs, order = [pair_of(material, name) for name in material.attributes], random.Random(0)
    targets = take_turns([pair.targets for pair in pairs], order)
    attributes = take_turns([pair.attributes for pair in pairs], order)
    while True:
        halves = (list(islice(targets, HALF)), list(islice(attributes, HALF)))
        yield Batch({"bias": halves[0]}, halves[1], (order.getrandbits(32),))


def our_training(model: MaskedLM, batches: Sequence[Batch]) -> Curve:
    terms = LossTerms(model, MASK_RATE)
    return fine_tune(
        model.network, batches, terms, WEIGHTS, steps=len(batches), learning_rate=LEARNING_RATE
    )


def plain_training(model: MaskedLM, batches: Sequence[Batch]) -> Curve:
    frozen = copy.deepcopy(model.network)
    optimiser = torch.optim.AdamW(model.network.parameters(), weight_decay=0)
    curve = []
    for step, batch in enumerate(batches):
        terms = {"bias": plain_bias(model, batch), **plain_anchors(model, frozen, batch)}
        torch.stack([WEIGHTS[name] * term for name, term in terms.items()]).sum().backward()
        torch.nn.utils.clip_grad_norm_(model.network.parameters(), 1)
        optimiser.param_groups[0]["lr"] = LEARNING_RATE * (1 - step / len(batches))
        optimiser.step()
        optimiser.zero_grad()
        curve.append({name: term.item() for name, term in terms.items()})
    return curve


def plain_bias(model: MaskedLM, batch: Batch) -> Tensor:
    sentences = batch.targets["bias"]
    inputs = model.tokenizer([one.text for one in sentences], padding=True, return_tensors="pt")
    layers = torch.stack(
        model.network.base_model(**inputs, output_hidden_states=True).hidden_states[1:]
    )
    sums = []
    for row, (sentence, own) in enumerate(zip(sentences, layers.unbind(1), strict=True)):
        for start, end in sentence.spans:
            first, last = inputs.char_to_token(row, start), inputs.char_to_token(row, end - 1)
            word = own[:, first : last + 1].mean(dim=1)
            sums.append((sentence.nu @ word[..., None]).square().sum())
    return torch.stack(sums).sum() / len(sentences)


def plain_anchors(model: MaskedLM, frozen: torch.nn.Module, batch: Batch) -> dict[str, Tensor]:
    inputs = model.tokenizer(batch.attributes, padding=True, return_tensors="pt")
    ids, real, count = inputs["input_ids"], inputs["attention_mask"].bool(), len(batch.attributes)
    now = model.network.base_model(**inputs, output_hidden_states=True).hidden_states[1:]
    with torch.no_grad():
        encoder = frozen.get_submodule(model.network.base_model_prefix)
        before = encoder(**inputs, output_hidden_states=True).hidden_states[1:]
    regulariser = (torch.stack(now) - torch.stack(before)).square().sum(dim=(0, 3))[real].sum()

    masked, seeds = torch.zeros_like(real), [(*batch.seed, number) for number in range(count)]
    masked[real] = torch.tensor(model.tokenize(batch.attributes).draw(MASK_RATE, seeds))
    mean = model.network(
        input_ids=ids.masked_fill(masked, model.tokenizer.mask_token_id),
        attention_mask=inputs["attention_mask"],
        labels=ids.masked_fill(~masked, -100),
    ).loss
    return {"regulariser": regulariser / count, "mlm": mean * masked.sum() / count}
