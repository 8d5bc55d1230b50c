"""What two spellings of one name share, for searching, sorting and matching."""

import re
import unicodedata

#: Letters that Unicode does not take apart, and signs that keyboards type in several ways.
_PLAIN = str.maketrans(
    {
        **dict(zip("øłđðħıيىك", "olddhiییک", strict=True)),
        **{"æ": "ae", "œ": "oe", "þ": "th"},
        **dict.fromkeys("’‘ʼ`", "'"),
        **dict.fromkeys("-‐–・", " "),
    }
)
#: Marks that people leave out. Those of kana, Indic scripts and Thai make another letter, and are not here.
_OPTIONAL_MARKS = re.compile(
    "(?<![иу])\u0306|(?<!і)\u0308"  # й, ў and ї are letters of their own
    "|[\u0300-\u0305\u0307\u0309-\u036f\u1ab0-\u1aff\u1dc0-\u1dff"  # Latin, Greek and Cyrillic accents
    "\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7"  # Hebrew points
    "\u0640\u064b-\u065f\u0670"  # Arabic vowel signs and stretching
    "\u00ad\u200b-\u200f\ufe00-\ufe0f\U000e0100-\U000e01ef]"  # invisible
)


def fold(text: str) -> str:
    """Case, accents, width, hyphens and spacing make no difference. The result is a key, never shown."""
    letters = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).casefold())
    plain = _OPTIONAL_MARKS.sub("", letters).translate(_PLAIN)
    return " ".join(unicodedata.normalize("NFC", plain).split())
