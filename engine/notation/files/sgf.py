"""GNU Backgammon's Smart Game Format: a tree for each game. Analysis and variations are passed over."""

import re
from collections.abc import Iterator

from sgfmill import sgf_grammar

from engine.notation.files.scribe import UNRECORDED, Scribe, play_text, switch
from engine.notation.files.sgf_points import COLOURS, GAMES, OWN_TAGS, point_of
from engine.notation.mat.record import Kind, Transcript
from engine.notation.mat.text import Oversized, read_text
from engine.rules.errors import Unreadable
from engine.rules.position import BAR, Position
from engine.rules.words import gettext as _
from engine.rules.words import grouped

MAX_MARKS = 200_000
_PLAY = re.compile(r"([0-9])([0-9])((?:[a-z]{2}){0,8})")
_RESULT = re.compile(r"([WB])\+([0-9]{0,6})")
_NUMBER = re.compile(r"[0-9]{1,6}")
_ANSWERS = {"take": Kind.TAKE, "drop": Kind.DROP}
_OWN = ("cubelimit", "gammons", "ending", "winner", "finalscore")


class _Node:
    def __init__(self, properties: dict[str, list[bytes]]) -> None:
        self.properties = properties

    def all(self, name: str) -> list[str]:
        values = self.properties.get(name, ())
        return [" ".join(sgf_grammar.simpletext_value(value).decode().split()) for value in values]

    def text(self, name: str) -> str:
        return next(iter(self.all(name)), "")

    def word(self, name: str) -> str:
        """For a value that is no prose, and so may have been wrapped or recased."""
        return self.text(name).replace(" ", "").lower()

    def named(self, name: str) -> dict[str, str]:
        """Values such as `MI[length:7][game:0]`."""
        pairs = (value.partition(":") for value in self.all(name))
        return {key.strip().lower(): value.strip() for key, _colon, value in pairs}

    def info(self, key: str) -> int | None:
        return _number(self.named("MI").get(key, ""))


def _number(text: str) -> int | None:
    return int(text) if _NUMBER.fullmatch(text) else None


def read_transcript(data: bytes) -> Transcript:
    games = list(_games(data))
    if not games:
        raise Unreadable(_("That .sgf file is of another game, such as Go: backgammon is GM[6]."))
    scribe = _scribe_for(games[0][0])
    for nodes in games:
        root = nodes[0]
        number = index + 1 if (index := root.info("game")) is not None else None
        if scribe.transcript.games and number == 1:
            scribe.warn(_("another match begins here, and only the first was read"))
            break
        scribe.begin_game(root.info("ws") or 0, root.info("bs") or 0, number)
        if root.info("ws") is None and root.info("bs") is None:
            scribe.game.score = None
        _Game(scribe).read(nodes)
    return scribe.finish()


def _games(data: bytes) -> Iterator[list[_Node]]:
    text = read_text(data).encode(errors="replace")
    if sum(map(text.count, b"(;[")) > MAX_MARKS:
        raise Oversized(
            _("That file is too large: an .sgf file can have at most %(most)s nodes and values.")
            % {"most": grouped(MAX_MARKS)}
        )
    try:
        trees = sgf_grammar.parse_sgf_collection(text)
    except ValueError as error:
        raise Unreadable(_("That .sgf file is cut short, or its brackets do not match.")) from error
    for tree in trees:
        nodes = [_Node(each) for each in sgf_grammar.main_sequence_iter(tree)]
        if nodes[0].word("GM") == "6":
            yield nodes


def _scribe_for(root: _Node) -> Scribe:
    rules = root.word("RU").split(":")
    if "hypergammon1" in rules or "hypergammon2" in rules:
        raise Unreadable(
            _("That file is of Hypergammon with fewer than three checkers, which is not played here.")
        )
    tags = {
        "variation": next((slug for slug, word in GAMES.items() if word.lower() in rules), "backgammon"),
        "crawford": switch("crawford" in rules),
        "jacoby": switch("jacoby" in rules),
        "cubelimit": "1" if "nocube" in rules else "",
        "event": root.text("EV"),
        "round": root.text("RO"),
        **{name: value for name, value in root.named(OWN_TAGS).items() if name in _OWN},
    }
    return Scribe(root.info("length") or 0, (root.text("PW"), root.text("PB")), tags)


class _Game:
    def __init__(self, scribe: Scribe) -> None:
        self.scribe = scribe
        #: A seat, and dice that were set for it and are not yet played.
        self.rolled: tuple[int, tuple[int, int]] | None = None
        #: A board that was set, whose meaning waits on who acts next.
        self.board: Position | None = None

    def read(self, nodes: list[_Node]) -> None:
        turn = 0
        for node in nodes:
            turn = {"w": 0, "b": 1}.get(node.word("PL"), turn)
            if not node.properties.keys().isdisjoint(("AE", "AW", "AB")):
                self._set_up(node)
            if (cube := _number(node.word("CV"))) and cube > 1:
                self.scribe.cube_was_set(cube)
            if dice := _PLAY.fullmatch(node.word("DI")):
                self._turn_of(turn)
                self.rolled = turn, (int(dice[1]), int(dice[2]))
            for seat, colour in enumerate(COLOURS):
                if colour in node.properties:
                    self._turn_of(seat)
                    self._act(seat, node.word(colour))
        if self.board:
            self._turn_of(turn)
        if self.rolled:
            self.scribe.roll(*self.rolled, UNRECORDED)
        if result := _RESULT.match(nodes[0].word("RE").upper()):
            self.scribe.win(COLOURS.index(result[1]), _number(result[2]))

    def _turn_of(self, seat: int) -> None:
        """A board that was set between one side's roll and the other's turn records an illegal play."""
        if self.board and self.rolled and self.rolled[0] != seat:
            self.scribe.illegal_play(*self.rolled, self.board)
        elif self.board:
            self.scribe.set_up(self.board)
        self.rolled = self.board = None

    def _act(self, seat: int, word: str) -> None:
        if play := _PLAY.fullmatch(word):
            points = [point_of(seat, letter) for letter in play[3]]
            hops = zip(points[::2], points[1::2], strict=True)
            self.scribe.roll(seat, (int(play[1]), int(play[2])), play_text(hops))
        elif word in ("double", "beaver", "raccoon"):
            self.scribe.double(seat)
        elif word in _ANSWERS:
            self.scribe.add(_ANSWERS[word], seat)
        else:
            self.scribe.warn(_("this move was not understood: %(word)s") % {"word": repr(word[:40])})

    def _set_up(self, node: _Node) -> None:
        if node.word("AE") != "a:y":
            self.scribe.warn(_("a position is set without the board being cleared, and is left out."))
            return
        sides = [[0] * BAR, [0] * BAR]
        for seat, colour in enumerate(COLOURS):
            for letter in node.all(f"A{colour}"):
                if re.fullmatch("[a-y]", letter):
                    sides[seat][point_of(seat, letter) - 1] += 1
        self.board = self.scribe.board(*sides)
