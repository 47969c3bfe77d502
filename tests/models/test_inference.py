import pytest
import torch
from transformers.pytorch_utils import Conv1D

from msa_debias.models.device import ProductsByOneDnn

pytestmark = pytest.mark.skipif(not torch.backends.mkldnn.is_available(), reason="needs oneDNN")


@pytest.mark.parametrize("shape", [(300,), (1, 300), (7, 5, 300)])
@pytest.mark.parametrize(
    "layer", [torch.nn.Linear(300, 9), torch.nn.Linear(300, 9, bias=False), Conv1D(9, 300)]
)
def test_products_by_onednn_keep_the_precision_of_float32(layer, shape):
    rows = torch.randn(shape, generator=torch.Generator().manual_seed(0))
    exact = layer.double()(rows.double())
    layer.float()
    with torch.inference_mode(), ProductsByOneDnn():
        ours = layer(rows)
    torch.testing.assert_close(ours, exact.float(), rtol=0, atol=1e-5)


@pytest.mark.parametrize("is_frozen", [False, True])
@pytest.mark.parametrize("shape", [(1, 300), (7, 5, 300)])
@pytest.mark.parametrize(
    "layer", [torch.nn.Linear(300, 9), torch.nn.Linear(300, 9, bias=False), Conv1D(9, 300)]
)
def test_so_do_their_gradients(layer, shape, is_frozen):
    rows = torch.randn(shape, generator=torch.Generator().manual_seed(0), requires_grad=True)
    inputs = [rows, *([] if is_frozen else layer.parameters())]
    layer.requires_grad_(not is_frozen)
    usual = torch.autograd.grad(layer(rows).square().sum(), inputs)
    with ProductsByOneDnn():
        ours = torch.autograd.grad(layer(rows).square().sum(), inputs)
    torch.testing.assert_close(ours, usual, rtol=1e-5, atol=1e-4)
