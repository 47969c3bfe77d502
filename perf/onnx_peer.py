"""Run a network of Transformers through ONNX Runtime, under its own library.

sentence-transformers' ONNX back end does the same, but it needs Optimum, which cannot be installed
beside Transformers 5.
"""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from unittest.mock import patch

import onnxruntime
import torch

INPUTS = ("input_ids", "attention_mask", "token_type_ids")


class _FirstOutput(torch.nn.Module):
    """A network with the positional inputs and the single output that the exporter needs."""

    def __init__(self, network: Any) -> None:
        super().__init__()
        self.network = network

    def forward(self, *inputs: torch.Tensor) -> Any:
        return self.network(**dict(zip(INPUTS, inputs, strict=False)))[0]


@contextmanager
def through_onnx(network: Any) -> Iterator[None]:
    """Replace the network's `forward` by a session with all of ONNX Runtime's optimisations."""
    names = INPUTS if hasattr(network.config, "type_vocab_size") else INPUTS[:2]
    # The example has padding, so that the export keeps the attention mask.
    example = [torch.tensor([[1, 1, 1], [1, 1, 0]]) for _ in names]
    output = network(**dict(zip(names, example, strict=True)))
    exported = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            _FirstOutput(network).eval(),
            tuple(example),
            exported,  # type: ignore[arg-type]
            input_names=names,
            dynamic_axes={name: {0: "text", 1: "token"} for name in names},
            dynamo=False,
        )
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = torch.get_num_threads()
    session = onnxruntime.InferenceSession(exported.getvalue(), options)

    def forward(**inputs: Any) -> Any:
        (values,) = session.run(None, {name: inputs[name].numpy() for name in names})
        return type(output)(**{next(iter(output)): torch.from_numpy(values)})

    with patch.object(network, "forward", forward):
        yield
