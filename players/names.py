"""What a username and a display name may be."""

import re
import secrets
import unicodedata
from collections.abc import Iterable

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

USERNAME_LENGTH = 40
NAME_LENGTH = 100
#: Written into stored text, which has no reader's language.
NAMELESS = "a former player"

# The service makes these handles itself, so nobody can pose as a bot or take one first.
RESERVED_PREFIXES = ("bot-", "guest-", "entrant-", "closed-")

# ASCII, so that two usernames never look alike and both databases fold their case in the same way.
_USERNAME = re.compile(rf"[A-Za-z0-9][A-Za-z0-9_.-]{{0,{USERNAME_LENGTH - 1}}}")

# Controls, surrogates, line breaks, and the marks that reverse the text after them.
_UNPRINTABLE_CATEGORIES = {"Cc", "Cs", "Zl", "Zp"}
_DIRECTION_MARKS = set("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
# The Hangul fillers and the empty Braille cell.
_BLANK_LETTERS = set("\u115f\u1160\u3164\uffa0\u2800")


def is_username(text: str) -> bool:
    return _USERNAME.fullmatch(text) is not None


def validate_username(username: str) -> None:
    if not is_username(username):
        raise ValidationError(
            _(
                "A username has up to %(most)s letters (a to z), digits, dots, dashes and "
                "underscores, and starts with a letter or a digit."
            )
            % {"most": USERNAME_LENGTH}
        )


def validate_unreserved(username: str) -> None:
    for prefix in RESERVED_PREFIXES:
        if username.lower().startswith(prefix):
            raise ValidationError(
                _("Usernames that start with “%(prefix)s” are reserved.") % {"prefix": prefix}
            )


def validate_name(name: str) -> None:
    if len(name) > NAME_LENGTH:
        raise ValidationError(_("A name has at most %(most)s characters.") % {"most": NAME_LENGTH})
    if not is_plain(name):
        raise ValidationError(_("A name cannot hold control characters."))
    if name and not any(unicodedata.category(c)[0] in "LNPS" and c not in _BLANK_LETTERS for c in name):
        raise ValidationError(_("A name needs at least one character that can be seen."))


def is_plain(text: str) -> bool:
    """One line of text in any script. Joiners are part of Persian spelling, and of many emoji."""
    return not any(unicodedata.category(c) in _UNPRINTABLE_CATEGORIES or c in _DIRECTION_MARKS for c in text)


def tidy_name(name: str) -> str:
    """One spelling of each accent, and single spaces."""
    return unicodedata.normalize("NFC", " ".join(name.split()))


def new_handle(prefix: str) -> str:
    """A reserved username, with enough random bits that two never meet."""
    return prefix + secrets.token_hex(6)


def without_name(text: str, name: str, spared: Iterable[str] = ()) -> str:
    """The text, with `NAMELESS` wherever it has the name as a whole word, outside any spared name."""
    kept = set(spared)
    longest_first = "|".join(map(re.escape, sorted({name, *kept}, key=len, reverse=True)))
    pattern = rf"(?<!\w)(?:{longest_first})(?!\w)"
    return re.sub(pattern, lambda found: found[0] if found[0] in kept else NAMELESS, text) if name else text
