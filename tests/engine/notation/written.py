"""Small match files of our own, and ways to read them."""

from engine.notation.mat import read_match
from engine.rules.match import replay

PLAIN = """\
 5 point match

 Game 1
 Ann : 0                         Ben : 0
  1)                             62: 24/18 13/11
  2) 61: 13/7* 8/7               55: 25/20 13/8 13/8 8/3
  3) 33: 24/21 24/21 13/10 13/10  Doubles => 2
  4)  Takes                      21: 13/11 6/5
  5)  Doubles => 4                Drops
      Wins 2 points

 Game 2
 Ann : 2                         Ben : 0
  1) 31: 8/5 6/5                 42: 8/4 6/4
  2) 65: 24/18 18/13
                                  Wins 1 point
"""


# Ann has two checkers left on her 2-point; Ben has all his on his 8-point.
BEAR_OFF = "--B--------------o--------"

# Ben is on the bar against a closed board.
CLOSED = "aBBBBBB------C-----n------"


def read(text):
    return read_match(text.encode())


def changed(*swaps, text=PLAIN):
    for old, new in zip(swaps[::2], swaps[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return read(text)


def game(rows, length=5, score=(0, 0), board=None, tags=""):
    set_up = f"; Set Pos={board}/0\n" if board else ""
    return read(
        f"{tags}\n {length} point match\n Game 1\n Ann : {score[0]}      Ben : {score[1]}\n{set_up}{rows}"
    )


def positions(match):
    """The state's outline after each event, which no spelling may change."""
    states = (replay(match.rules, match.events[: at + 1]) for at in range(len(match.events)))
    return [(s.score, s.game.position, s.game.cube, s.game.turn, s.game.phase) for s in states]


def warned(match):
    return [str(warning) for warning in match.warnings]
