"""SGF's letters: `a` to `x` count from White's 1-point, `y` is the bar and `z` is off. White is seat 0."""

from engine.rules.position import BAR, OFF

COLOURS = "WB"
_WHITE = "zabcdefghijklmnopqrstuvwxy"
_LETTERS = (_WHITE, _WHITE[OFF] + _WHITE[BAR - 1 : OFF : -1] + _WHITE[BAR])
#: The words of the `RU` property for games other than backgammon.
GAMES = {"nackgammon": "Nackgammon", "hypergammon": "Hypergammon3"}
#: Our own property, for the tags that a .mat export has and SGF has no words for.
OWN_TAGS = "XT"


def letter_of(seat: int, point: int) -> str:
    return _LETTERS[seat][point]


def point_of(seat: int, letter: str) -> int:
    return _LETTERS[seat].index(letter)
