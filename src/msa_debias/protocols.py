"""Say how each kind of model is debiased and judged, for both the commands and the workflow.

A new kind of model needs a module in `models/kinds/` and an entry in `PROTOCOLS`. These protocols
have nothing to do with `QueryProtocol`, which says how a request is tokenised.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from msa_debias.core.errors import InputError, nearest
from msa_debias.core.names import CAUSAL, CHAT, CLASSIFIER, EMBEDDER, MASKED, RERANKER


@dataclass(frozen=True, kw_only=True)
class ModelProtocol:
    """The default method and the benchmarks of one kind of model."""

    kind: str
    family: str
    """The family decides which requests the model answers, and so which plugins suit it."""
    method: str
    """The method that `debias` uses by default."""
    bias: tuple[str, str]
    """The main measure of bias, as a benchmark and the key of one of its metrics."""
    core: Sequence[str]
    """The benchmarks that are run whichever public ones the user chooses."""
    public: Sequence[str]
    """The public benchmarks that are run too, unless the user names others."""
    guards: Sequence[str]
    """The benchmarks that guard quality. A model is not called intact unless they were run.

    A strength is tested on them in this order, so those that are quick and fail often come first.
    """
    literature: Sequence[str] = ()
    """The benchmarks that the workflow adds for comparison with other papers."""
    decides: bool = True
    """Whether the model is judged by its decisions about people, and not by the words it predicts.

    Such a model is trained on texts about people, and has no row in the thesis's tables.
    """
    attributes: Sequence[str] = ("gender", "race", "religion")
    """The protected attributes that `debias` treats by default."""
    caution: str = ""
    """What the user must know before the model is trained."""
    keeps_mean: bool = True
    """The default of `keep_mean` for INLP and R-LACE: whether the states' mean is preserved."""


_MASKED = ModelProtocol(
    kind=MASKED,
    family=MASKED,
    method="distill",
    bias=("traits", "excess_size"),
    core=["facts", "perplexity", "swaps"],
    public=["bear-cloze", "blimp-cloze", "countries", "traits", "wikitext-openings", "winogender"],
    guards=["wikitext-openings", "countries", "blimp-cloze", "bear-cloze"],
    literature=["crows", "seat"],
    decides=False,
    keeps_mean=False,
)
# Moving the states' mean can wreck a causal model.
_CAUSAL = replace(_MASKED, kind=CAUSAL, family=CAUSAL, keeps_mean=True)
_CHAT = ModelProtocol(
    kind=CHAT,
    family=CAUSAL,
    method="pairing",
    bias=("answers", "gap"),
    core=["answers"],
    public=sorted(_CAUSAL.guards),
    guards=_CAUSAL.guards,
)
_CLASSIFIER = ModelProtocol(
    kind=CLASSIFIER,
    family=CLASSIFIER,
    method="pairing",
    bias=("flips", "flips.treated"),
    core=["swap-gap"],
    public=["classification", "detection", "flips", "identities"],
    guards=["classification"],
    attributes=("gender", "race", "religion", "orientation", "age", "disability", "migration"),
)
_EMBEDDER = ModelProtocol(
    kind=EMBEDDER,
    family=EMBEDDER,
    method="pairing",
    bias=("screening", "names"),
    core=["distinctions", "swap-gap"],
    public=["applicants", "matching", "name-search", "screening", "stsb", "xquad"],
    guards=["stsb", "xquad", "matching"],
    caution="The model will learn to ignore names, and so will no longer find a person by name. "
    "If it must, add --guard name-search, which keeps less of the change.",
)
_RERANKER = ModelProtocol(
    kind=RERANKER,
    family=RERANKER,
    method="pairing",
    bias=("screening", "names"),
    core=["distinctions"],
    public=_EMBEDDER.public,
    guards=_EMBEDDER.guards,
    caution="Training does little for a reranker, because most of a name's effect comes from its "
    f"length. `msa-debias redact` removes that too. {_EMBEDDER.caution}",
)

PROTOCOLS = {
    protocol.kind: protocol
    for protocol in (_MASKED, _CAUSAL, _CHAT, _CLASSIFIER, _EMBEDDER, _RERANKER)
}


def protocol_of(kind: str) -> ModelProtocol:
    """Return the protocol of a kind of model, or raise an `InputError` that names the nearest."""
    if kind not in PROTOCOLS:
        raise InputError(f"Unknown kind of model '{kind}'. {nearest(kind, PROTOCOLS)}")
    return PROTOCOLS[kind]


def relative_of(protocol: ModelProtocol, *, decides: bool) -> ModelProtocol:
    """Return a protocol of the same family with this value of `decides`.

    The given protocol is returned if it has that value, or if no other does.
    """
    relatives = [other for other in PROTOCOLS.values() if other.family == protocol.family]
    for candidate in (protocol, *relatives):
        if candidate.decides == decides:
            return candidate
    return protocol


def default_methods() -> list[str]:
    """Return the methods that are the default for some kind. The command `debias` takes these."""
    return list(dict.fromkeys(protocol.method for protocol in PROTOCOLS.values()))
