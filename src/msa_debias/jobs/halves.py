"""Write one half of StereoSet dev."""

from msa_debias.measures.halves import write_half
from msa_debias.measures.triplets import read_triplets


def half(dev: str, out: str, name: str) -> None:
    write_half(out, read_triplets(dev), name)
