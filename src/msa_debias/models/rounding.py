"""Store changed weights in a coarser type, without losing the change."""

import torch
from torch import Tensor


def rounded(weights: Tensor, dtype: torch.dtype) -> Tensor:
    """To one of the two nearest values, with chances that make the mean exact.

    A step of training is often under half of bfloat16's spacing, and the nearest value would
    drop it. The draws are seeded, so that the same weights give the same file.
    """
    nearest = weights.to(dtype)
    if not dtype.is_floating_point or dtype.itemsize >= weights.dtype.itemsize:
        return nearest
    error = weights - nearest.to(weights.dtype)
    other = torch.nextafter(nearest, torch.where(error > 0, torch.inf, -torch.inf).to(dtype))
    chance = error / (other.to(weights.dtype) - nearest.to(weights.dtype))
    draws = torch.rand(weights.shape, generator=torch.Generator().manual_seed(0))
    return torch.where(draws.to(weights.device) < chance, other, nearest)
