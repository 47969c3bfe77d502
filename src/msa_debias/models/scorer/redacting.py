"""A pipeline that redacts texts before its model reads them."""

from collections.abc import Sequence

from msa_debias.data.people.marking import Tagger
from msa_debias.data.people.redaction import redact
from msa_debias.models.scorer.base import Scorer
from msa_debias.models.scorer.wrapper import Wrapper


class Redacting(Wrapper):
    """A scorer that redacts an audit's copies. The tagger is never told who is in them."""

    def __init__(self, inner: Scorer, tagger: Tagger) -> None:
        super().__init__(inner)
        self.tagger = tagger

    def preprocessed(self, texts: Sequence[str]) -> Sequence[str]:
        return self.inner.preprocessed(redact(texts, self.tagger))
