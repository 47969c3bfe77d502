"""One spelling for text that editors and spreadsheets save in several ways."""

import re
import unicodedata

# A byte-order mark inside joined files, a zero-width space and a soft hyphen.
_INVISIBLE = re.compile("[\ufeff\u200b\u00ad]")


def tidy(text: str) -> str:
    """With single spaces, composed accents and straight quotes. Capitals are kept."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
        text = text.replace("’", "'").replace("‘", "'").replace("“", '"').replace("”", '"')
    return " ".join(text.split())
