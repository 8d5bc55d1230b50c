"""What people may type for others to read."""

from django.utils.translation import gettext as _

from players.names import is_plain
from tournaments.core.refusals import invalid

LONGEST = 1000
MOST_LINES = 30


def checked_text(text: str, required: bool = True) -> str:
    lines = text.strip().replace("\t", " ").splitlines()
    text = "\n".join(lines)
    if len(text) > LONGEST or len(lines) > MOST_LINES:
        limits = {"most": LONGEST, "lines": MOST_LINES}
        raise invalid("text", _("Write at most %(most)s characters, on at most %(lines)s lines.") % limits)
    if not all(map(is_plain, lines)):
        raise invalid("text", _("The text cannot hold control characters."))
    if required and not text:
        raise invalid("text", _("Write something first."))
    return text
