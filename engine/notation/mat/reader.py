"""Read the text of a match file into a transcript: its tags, its players and each game's cells."""

import re
from dataclasses import replace

from engine.notation.mat.record import Cell, GameRecord, Kind, Remark, Transcript
from engine.notation.mat.rows import ROW_NUMBER, cut_named_win, cut_row, seat_cells, without_names
from engine.notation.mat.text import Oversized, read_lines
from engine.rules.errors import Unreadable
from engine.rules.words import gettext as _
from engine.rules.words import grouped

MAX_LENGTH = 99
MAX_GAMES = 1000
MAX_CELLS = 50_000
LONGEST_LINE = 1000
LONGEST_NAME = 100

_TAG = re.compile(r"[;#]? ?\[ ?([A-Za-z][\w ]*?) ?\"(.*)\" ?\]")
_SET_UP = re.compile(r"; ?Set Pos ?= ?(\S+)", re.IGNORECASE)
_LENGTH = re.compile(r"([0-9]+)[ -]?(?:points?|pts?\.?)[ -]?match\b|match to ([0-9]+)\b", re.IGNORECASE)
_SESSION = re.compile(r"(?:money|unlimited) (?:game|session|match|play)\b", re.IGNORECASE)
_GAME = re.compile(r"game ?#?([0-9]{1,6})(?: of [0-9]+)? ?:?(?: ?(?:[-–,(\[]|crawford)[^:]*)?", re.IGNORECASE)
_SCORE = re.compile(r":\s*([0-9]{1,6})(\s+|$)")
_RATING = re.compile(r", ?[0-9]{1,4}(?:\.[0-9]+)?(?:/[0-9]+)?$")
_GAP = re.compile(r"\s{3,}|\t\s*")
_PADDING = re.compile(r"\s{4}|\t\s")


def read_transcript(data: bytes) -> Transcript:
    reader = _Reader()
    for number, line in enumerate(read_lines(data), 1):
        if line.strip() and not reader.ended:
            reader.take(line.rstrip(), number)
    return reader.finish()


class _Reader:
    def __init__(self) -> None:
        self.transcript = Transcript()
        self.games = self.transcript.games
        self.cells = 0
        self.spaced = False
        self.length_repeated = False
        self.ended = False

    def take(self, line: str, number: int) -> None:
        words = " ".join(line.split())
        if len(line) > LONGEST_LINE:
            if not words.startswith((";", "#")):
                self._pass_over(words, number)
        elif not (self._heading(words, number) or self._scores(line, number) or self._comment(words)):
            self._row(line, number)

    def _heading(self, words: str, number: int) -> bool:
        if tag := _TAG.fullmatch(words):
            self.transcript.tags.setdefault(tag[1].replace(" ", "").lower(), tag[2].strip())
        elif (set_up := _SET_UP.match(words)) and self.games:
            self._add([Cell(Kind.SET_UP, number, set_up[1], 0)])
        elif game := _GAME.fullmatch(words):
            self._begin_game(int(game[1]), number)
        elif self._awaits_scores() and ":" in words:
            return False  # a player may be called anything
        elif length := _LENGTH.match(words):
            self._set_length(int(length[1] or length[2]))
        elif _SESSION.match(words) and not self.games and self.transcript.length is None:
            self._set_length(0)
        else:
            return False
        return True

    def _set_length(self, length: int) -> None:
        if self.games and self.transcript.length is not None:
            self.length_repeated = True
        elif length > MAX_LENGTH:
            raise Unreadable(
                _("That file's match is longer than %(most)s points, the most that is read.")
                % {"most": MAX_LENGTH}
            )
        else:
            self.transcript.length = length

    def _begin_game(self, game: int, number: int) -> None:
        if self.length_repeated and game <= 1:
            self._warn(number, _("another match begins here, and only the first was read"))
            self.ended = True
        elif len(self.games) >= MAX_GAMES:
            raise Oversized(
                _("That file is too large: a match file can have at most %(most)s games.")
                % {"most": grouped(MAX_GAMES)}
            )
        else:
            self.games.append(GameRecord(game, number))

    def _awaits_scores(self) -> bool:
        return bool(self.games) and self.games[-1].score is None and not self._has_play()

    def _has_play(self) -> bool:
        return bool(self.games[-1].cells) and self.games[-1].cells[-1].kind is not Kind.SET_UP

    def _scores(self, line: str, number: int) -> bool:
        found = _read_scores(line)
        if found is None or line.lstrip().startswith(";"):
            return False
        if self.games and not self._has_play() and found == (self.games[-1].names, self.games[-1].score):
            return True  # the heading, said twice
        if not self._awaits_scores():
            # Without a `Game` line, only the players' own names, or the length just above, start a game.
            known = self.games[-1].names == found[0] if self.games else self.transcript.length is not None
            if not known or self._comment(line.lstrip()):
                return False
            self._begin_game(self.games[-1].number + 1 if self.games else 1, number)
        if not self.ended:
            game = self.games[-1]
            (game.names, game.score), game.score_line = found, number
            self._note_spacing(line)
        return True

    @staticmethod
    def _comment(words: str) -> bool:
        return words.startswith((";", "#", "//")) or not any(map(str.isalnum, words))

    def _row(self, line: str, number: int) -> None:
        if not self.games:
            return  # a title, or the headers of the e-mail that brought the match
        known = self.games[-1].names or ()
        cells = cut_row(line if self._has_play() else without_names(line, known), number)
        if cells is None or not self._has_play():
            cells = cut_named_win(line, number, known) or cells
        if cells is None and self._awaits_scores() and len(names := _GAP.split(line.strip())) == 2:
            self.games[-1].names = _name(names[0]), _name(names[1])  # a heading without scores
        elif cells is None:
            self._pass_over(" ".join(line.split()), number)
        else:
            self._note_spacing(line)
            self._add(cells)

    def _note_spacing(self, line: str) -> None:
        self.spaced = self.spaced or bool(_PADDING.search(line))

    def _add(self, cells: list[Cell]) -> None:
        self.cells += len(cells)
        if self.cells > MAX_CELLS:
            raise Oversized(
                _("That file is too large: a match file can have at most %(most)s turns.")
                % {"most": grouped(MAX_CELLS)}
            )
        self.games[-1].cells += cells

    def _pass_over(self, words: str, number: int) -> None:
        """Text between games is a note, but text inside one may have been a turn."""
        if self.games and not any(cell.kind is Kind.WIN for cell in self.games[-1].cells[-3:]):
            self._warn(number, (_("this line was not understood: %(words)s") % {"words": repr(words[:40])}))

    def _warn(self, number: int, text: str) -> None:
        self.transcript.warnings.append(Remark(self.games[-1].number, number, text))

    def finish(self) -> Transcript:
        transcript = self.transcript
        played = any(game.cells for game in self.games)
        if not played and (transcript.length is None or not any(game.names for game in self.games)):
            raise Unreadable(
                _("That is not a match file: it has no “Game 1” with players and rows of plays.")
            )
        if transcript.length is None:
            self._assume_length()
        seat_cells(self.games, self.spaced)
        tagged = transcript.tags.get("player1", ""), transcript.tags.get("player2", "")
        names = next((game.names for game in self.games if game.names), tagged)
        transcript.players = names[0][:LONGEST_NAME] or "Player 1", names[1][:LONGEST_NAME] or "Player 2"
        for game in self.games:
            if game.names == names[::-1] != names:
                _swap_columns(game)
        return transcript

    def _assume_length(self) -> None:
        tagged = self.transcript.tags.get("matchlength") or self.transcript.tags.get("length", "")
        if re.fullmatch("[0-9]{1,2}", tagged):
            self.transcript.length = int(tagged)
        else:
            first = self.games[0]
            text = _("no “N point match” line comes before it, so the file was read as a session")
            self.transcript.warnings.append(Remark(first.number, first.line, text))


def _read_scores(line: str) -> tuple[tuple[str, str], tuple[int, int]] | None:
    """Read `West : 0   East : 2`. Where a name holds a colon too, the widest gap divides the two."""
    marks = list(_SCORE.finditer(line))
    if len(marks) < 2 or (marks[-1].end() < len(line) and ROW_NUMBER.match(line)):
        return None
    left = max(marks[:-1], key=lambda mark: len(mark[2].expandtabs()))
    names = _name(line[: left.start()]), _name(line[left.end() : marks[-1].start()])
    return names, (int(left[1]), int(marks[-1][1]))


def _name(text: str) -> str:
    return _RATING.sub("", " ".join(text.split())).strip()


def _swap_columns(game: GameRecord) -> None:
    """Some programs put whoever opens a game on the left."""
    if game.score:
        game.score = game.score[1], game.score[0]
    game.cells = [cell if cell.seat is None else replace(cell, seat=1 - cell.seat) for cell in game.cells]
