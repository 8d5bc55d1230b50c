"""Position ID, Match ID and XGID: one moment of a game as a line of text."""

from engine.notation.ids.gnubg import write_match_id, write_position_id
from engine.notation.ids.pasted import read_id
from engine.notation.ids.situation import Setting, Situation
from engine.notation.ids.states import Ids, has_ids, ids_of, situation_of, state_of
from engine.notation.ids.xgid import write_xgid

__all__ = [
    "Ids",
    "Setting",
    "Situation",
    "has_ids",
    "ids_of",
    "read_id",
    "situation_of",
    "state_of",
    "write_match_id",
    "write_position_id",
    "write_xgid",
]
