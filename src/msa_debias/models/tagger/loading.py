"""Make a tagger that loads its network when it is first needed, and tags no segment twice."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from msa_debias.core.files import StrPath
from msa_debias.data.people.marking import Tagger
from msa_debias.data.published.hub import hub_folder, in_mirror
from msa_debias.data.text.words import Span
from msa_debias.models.tagger.segments import segments_of

if TYPE_CHECKING:
    import torch

BASE_MODEL = "dslim/distilbert-NER"
BASE_REVISION = "dfa2838a127384aabb82ed7719e16dab84c42a2a"
REMEMBERED_SEGMENTS = 100_000


def load_tagger(
    mirror: StrPath | None = None,
    device: "torch.device | str" = "cpu",
    folder: StrPath | None = None,
) -> Tagger:
    """Return a function that gives, for each text, the spans of the people's names in it.

    The spans are in order, and each is one whole name without its title. Nothing is downloaded,
    and torch is not imported, until there is a text to tag.

    Args:
        mirror: A folder that may hold the base model as `models/dslim/distilbert-NER`.
        device: Where the network runs.
        folder: The base model's folder, if it has been downloaded already.
    """

    @cache
    def segment_tagger() -> Tagger:
        from msa_debias.models.tagger.network import load_network

        return load_network(Path(folder or base_folder(mirror)), device).find_names

    return by_segment(lambda segments: segment_tagger()(segments))


def base_folder(mirror: StrPath | None) -> Path:
    """Return the folder of the public tagger that ours is trained from."""
    return in_mirror(BASE_MODEL, mirror) or hub_folder(BASE_MODEL, BASE_REVISION)


def by_segment(
    tag_segments: Callable[[Sequence[str]], list[list[Span]]], capacity: int = REMEMBERED_SEGMENTS
) -> Tagger:
    """Turn a tagger of segments into one of whole texts.

    It remembers the `capacity` segments that it met last, so copies of a text cost only the
    segments in which they differ.
    """
    memo: dict[str, list[Span]] = {}

    def tag(texts: Sequence[str]) -> list[list[Span]]:
        segments = [list(segments_of(text)) for text in texts]
        distinct = dict.fromkeys(segment for pieces in segments for _, segment in pieces)
        found = {segment: memo.pop(segment) for segment in distinct if segment in memo}
        if new := [segment for segment in distinct if segment not in found]:
            found.update(zip(new, tag_segments(new), strict=True))
        memo.update(found)
        for segment in list(islice(memo, max(len(memo) - capacity, 0))):
            del memo[segment]
        return [
            [
                (offset + start, offset + end)
                for offset, segment in pieces
                for start, end in found[segment]
            ]
            for pieces in segments
        ]

    return tag
