"""Display names that would pass for another account, or for a name that the site gives out.

Two people may well share a name, so one display name is never held against another.
"""

import re
import unicodedata

from django.core.exceptions import ValidationError
from django.db.models import Q
from django.utils.translation import gettext as _

from players.models import Player, named
from tournaments.core.folding import fold

#: Cyrillic and Greek letters that are drawn as Latin ones.
_LOOKALIKES = str.maketrans(
    "аеіјорѕсухһԁԛԝӏАВЕІЈКМНОРЅСТХУ" "αινορυΑΒΕΖΗΙΚΜΝΟΡΤΥΧ" "ıɡ‐–−",
    "aeijopscyxhdqwlABEIJKMHOPSCTXY" "aivopuABEZHIKMNOPTYX" "ig---",
)  # fmt: skip
_UNSEEN = re.compile("[\u034f\u115f\u1160\u2800\ufe00-\ufe0f]")
#: How a username is written beside a name: `Ann @ann`, `Ann (ann)`.
_MENTION = re.compile(r"(?<!\w)@ ?([\w.-]+)|[(\[] ?([\w.-]+) ?[)\]]")
_SITE_MADE = re.compile(r"(?:guest|former player) [0-9a-f]{4}")


def validate_not_posing(name: str, username: str) -> None:
    """`username` is that of the account that wants the name."""
    seen = _as_seen(name)
    bots = Player.objects.filter(username__startswith="bot-").values_list("name", flat=True)
    if _SITE_MADE.fullmatch(fold(seen)) or re.sub(r" ?\(\d+\)$", "", fold(seen)) in map(fold, bots):
        raise ValidationError(_("The site gives that name to a bot, a guest or a closed account."))
    handles = Q(pk__in=[])
    for claimed in (seen, *("".join(found) for found in _MENTION.findall(seen))):
        if claimed.lower() != username.lower():
            handles |= named(claimed) | named(claimed.replace("I", "l"))
    if Player.objects.filter(handles).exclude(named(username)).exists():
        raise ValidationError(
            _("That name would pass for another player's username. Add a surname or an initial.")
        )


def _as_seen(name: str) -> str:
    letters = (c for c in unicodedata.normalize("NFKC", name) if unicodedata.category(c) != "Cf")
    return " ".join(_UNSEEN.sub("", "".join(letters)).translate(_LOOKALIKES).split())
