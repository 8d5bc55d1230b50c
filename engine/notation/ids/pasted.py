"""Find the ID in whatever someone pasted: the ID alone, or a program's whole text diagram around it."""

import re

from engine.notation.ids.gnubg import MATCH_ID, POSITION_ID, read_match_id, read_position_id
from engine.notation.ids.situation import MOST_CHECKERS, Setting, Situation
from engine.notation.ids.xgid import read_xgid
from engine.rules.errors import Unreadable
from engine.rules.position import seen_by
from engine.rules.words import gettext as _
from engine.rules.words import grouped

LONGEST_PASTE = 4000

# The four letters can also fall inside a Position ID or a Match ID, where they are no label.
_LABEL = r"(?i:XGID(?==[^=])|(?<![a-z0-9+/])XGID(?![a-z0-9+/]))"
_XGID = re.compile(_LABEL + r" ?[=:]? ?([^\s\"'<>:]{0,60}:[-:0-9DBR]*)|([-A-Za-z]{20,32}:[0-9]+:[-:0-9DBR]*)")
_WORD = re.compile(r"[A-Za-z0-9+/]+")


def read_id(text: str, checkers: int = MOST_CHECKERS) -> Situation:
    """Read an XGID, or a Position ID with or without its Match ID.

    A Position ID alone is a session at 0-0 with the cube in the middle and the dice not yet rolled.
    """
    if len(text) > LONGEST_PASTE:
        raise Unreadable(
            _("That is too long for an ID: paste at most %(most)s characters.")
            % {"most": grouped(LONGEST_PASTE)}
        )
    if found := _XGID.search(text):
        return read_xgid(found[1] or found[2], checkers)
    words = _WORD.findall(text)
    position_id = next(filter(POSITION_ID.fullmatch, words), None)
    match_id = next(filter(MATCH_ID.fullmatch, words), None)
    if position_id is None:
        raise Unreadable(
            _("A Match ID holds no checkers: paste the 14-character Position ID with it.")
            if match_id
            else _("That is neither an XGID nor a 14-character Position ID, such as 4HPwATDgc/ABMA.")
        )
    if match_id is None and (cut := re.search(re.escape(position_id) + r":(\S+)", text)):
        match_id = cut[1]  # refused below, rather than silently read as a session
    setting = read_match_id(match_id) if match_id else Setting()
    return Situation(seen_by(setting.turn, read_position_id(position_id, checkers)), setting)
