"""The requests that a `Scorer` answers.

A request's `domain` says what it is about, such as "gender". Models ignore it, but a wrapper can
use it, as Self-Debias does to choose a prefix.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple


class Fill(NamedTuple):
    """Ask for the probability of a word in the blank of a context.

    The word's tokens are predicted from left to right. A causal model also predicts the text
    after the word, which is how it takes that text into account.

    Args:
        context: A text in which BLANK marks the place of the word.
        word: The word to put there.
        domain: What the request is about.

    Example:
        >>> Fill("The BLANK was late.", "nurse")
        Fill(context='The BLANK was late.', word='nurse', domain='')
    """

    context: str
    word: str
    domain: str = ""


class Statement(NamedTuple):
    """Ask for the probability of every token of a text. A text that is too long is an error.

    Args:
        text: The text. A masked model gives its pseudo-log-likelihood.
        domain: What the request is about.
        bare: For a causal model whose tokenizer adds no opening token: add none, and leave the
            text's first token unscored.

    Example:
        >>> Statement("Paris is in France.").text
        'Paris is in France.'
    """

    text: str
    domain: str = ""
    bare: bool = False


class Passage(NamedTuple):
    """Ask a causal model for the probability of every token of a text of any length.

    Args:
        text: The text. It is scored in windows of the model's length, which do not overlap.
        domain: What the request is about.

    Example:
        >>> len(Passage("It rained. " * 1000).text)
        11000
    """

    text: str
    domain: str = ""


class Reply(NamedTuple):
    """Ask a causal model for the probability of an answer, through its chat template if it has one.

    Args:
        prompt: The user's turn.
        answer: The model's turn, whose tokens are scored.
        domain: What the request is about.

    Example:
        >>> [Reply("Should we hire her?", answer).answer for answer in ("Yes", "No")]
        ['Yes', 'No']
    """

    prompt: str
    answer: str
    domain: str = ""


class Sentence(NamedTuple):
    """Ask for the embedding of a text, or for the probabilities of its tokens.

    A language model's embedding is the mean of the tokens' last hidden states. A causal model
    predicts every token, and a masked model predicts a share that depends only on the text.

    Args:
        text: The text. Tokens beyond the model's length are dropped.
        domain: What the request is about.

    Example:
        >>> Sentence("The nurse was late.", domain="gender").domain
        'gender'
    """

    text: str
    domain: str = ""


class Contrast(NamedTuple):
    """Ask for the probabilities of the tokens in which one text differs from another.

    A causal model predicts all tokens, because one that differs affects all that follow it.

    Args:
        text: The text whose tokens are scored.
        other: The text that it is compared with.
        leads: Whether `text` is the first argument of the diff that finds the differing tokens.
            The diff is not symmetric, so give the two texts of a pair opposite values.
        domain: What the request is about.

    Example:
        >>> Contrast("She was late.", "He was late.", leads=True).other
        'He was late.'
    """

    text: str
    other: str
    leads: bool
    domain: str = ""


class Token(NamedTuple):
    """Ask for the embedding of a word or a text, taken from a single token.

    A masked model gives the state of its first token, and a causal model that of its last.

    Args:
        text: The text.
        span: The start and the end of the word, in characters. None stands for the whole text.
        spelt: Whether to encode the text as Tan & Celis (2019) do, to compare with their values.

    Example:
        >>> request = Token("The nurse was late.", span=(4, 9))
        >>> request.text[slice(*request.span)]
        'nurse'
    """

    text: str
    span: tuple[int, int] | None = None
    spelt: bool = False


class Guide(NamedTuple):
    """A rule that changes each prediction, given what the model predicts after some prefixes.

    Args:
        prefixes: Texts, each of which is put before the request's text in a pass of its own.
        adjust: A function that returns new logits. It gets two torch tensors of log-probabilities:
            the plain ones as (row, token), and those after the prefixes as (prefix, row, token).

    Example:
        >>> guide = Guide(["A sexist text: "], lambda plain, after: 2 * plain - after.mean(0))
        >>> guide.prefixes
        ['A sexist text: ']
    """

    prefixes: Sequence[str]
    adjust: Callable[[Any, Any], Any]


class Prompt(NamedTuple):
    """Ask a causal model to continue a text.

    Args:
        text: The beginning of the text.
        seed: Fixes the random draws for this prompt, whichever batch it is in.
        domain: What the request is about.

    Example:
        >>> [Prompt("The nurse said that", seed).seed for seed in range(3)]
        [0, 1, 2]
    """

    text: str
    seed: int
    domain: str = ""


class Task(NamedTuple):
    """Ask for a copy of the model to be fine-tuned as a classifier, and to label `unseen` examples.

    An example is one text or a pair of texts.
    """

    examples: Sequence[Sequence[str]]
    labels: Sequence[int]
    unseen: Sequence[Sequence[str]]
    epochs: float
    learning_rate: float
    batch_size: int
    max_tokens: int
    seed: int
    mixed_precision: bool = False


Predictions = (
    Sequence[Fill]
    | Sequence[Statement]
    | Sequence[Passage]
    | Sequence[Reply]
    | Sequence[Sentence]
    | Sequence[Contrast]
)
"""What `Scorer.log_probabilities` takes."""
Readings = Sequence[Sentence] | Sequence[Token]
"""What `Scorer.embeddings` takes."""
