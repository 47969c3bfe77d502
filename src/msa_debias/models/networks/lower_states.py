"""The store of the states that `lower_layers` shares. It needs no torch, so planning can use it."""

from typing import Any


class LowerStates:
    """The states after the lower half of a network's layers, by batch, up to a size in memory."""

    def __init__(self, max_bytes: int = 2 * 2**30) -> None:
        self._free_bytes = max_bytes
        self._by_batch: dict[str, Any] = {}
        self._weights: str | None = None

    def serve(self, weights: str) -> None:
        """Take on a model, given the fingerprint of its lower weights.

        If they are not those of the first model, the method changes all layers. What is kept is
        then dropped, and nothing more is kept.
        """
        if self._weights not in (None, weights):
            self._by_batch.clear()
            self._free_bytes = 0
        self._weights = weights

    def get(self, batch: str) -> Any:
        """Return the states of a batch, or None if they are not kept."""
        return self._by_batch.get(batch)

    def keep(self, batch: str, states: Any, size_in_bytes: int) -> None:
        """Keep the states of a batch, if there is room."""
        if size_in_bytes < self._free_bytes:
            self._by_batch[batch] = states
            self._free_bytes -= size_in_bytes
