"""Replay one game's rolls, plays and cube actions, up to but not including its result."""

import re
from collections.abc import Sequence

from engine.notation.mat.boards import read_illegal_play, read_set_up
from engine.notation.mat.log import Log
from engine.notation.mat.plays import Hindsight, as_written, is_unrecorded, readings, spans_of
from engine.notation.mat.record import Cell, Kind
from engine.notation.plays import write_play
from engine.rules import events as ev
from engine.rules.ending import loss_value
from engine.rules.errors import Refused
from engine.rules.game import Phase
from engine.rules.mover import Mover
from engine.rules.plays import legal_plays
from engine.rules.position import Play, Position, Roll, seen_by
from engine.rules.rules import MAX_CUBE
from engine.rules.variant import Verdict
from engine.rules.words import gettext as _

#: After this many faulty turns, the board is surely not the one that the players had.
MAX_FAULTS = 5
#: Judging a faulty turn is slow, so after this many warnings only results are read.
MAX_FILE_FAULTS = 500
_CUBE_VALUE = re.compile(r"[0-9]{1,6}")


class Turns:
    def __init__(self, log: Log, hindsight: Hindsight, cells: Sequence[Cell]) -> None:
        self.log = log
        self.hindsight = hindsight
        self.cells = cells
        self.variant = log.state.game.variant
        self.rolls = [cell for cell in cells if cell.kind is Kind.ROLL]
        self.rolled = 0
        self.faults = 0
        self.beavered = False
        #: How the game ended, if a last checker or a drop ended it.
        self.verdict: Verdict | None = None
        #: The board is no longer known.
        self.lost = False

    def replay(self) -> None:
        for cell in self.cells:
            if self.verdict:
                if cell.kind is not Kind.ROLL or (cell.text and not is_unrecorded(cell)):
                    self.log.warn(cell.line, _("play goes on after the game has ended, and is left out."))
                    return
            elif self.faults >= MAX_FAULTS or len(self.log.warnings) >= MAX_FILE_FAULTS:
                self._lose_track(cell, _("too many plays have not fitted the board."))
            elif cell.kind is Kind.ROLL:
                self._roll(cell, cell.seat or 0)
            elif cell.kind is Kind.SET_UP:
                self._set_up(cell)
            else:
                self._cube(cell, cell.seat or 0)
            if self.lost:
                return

    def _lose_track(self, cell: Cell, reason: str) -> None:
        self.lost = True
        self.log.warn(
            cell.line,
            (
                _("%(reason)s The rest of this game's plays are left out, and its result is kept.")
                % {"reason": reason}
            ),
        )

    def _set_up(self, cell: Cell) -> None:
        game = self.log.state.game
        try:
            position = read_set_up(cell.text, self.variant.checkers)
        except Refused as error:
            self._lose_track(
                cell, (_("the position that is set here cannot be read. %(error)s") % {"error": error})
            )
            return
        if position != game.position:
            self.log.warn(cell.line, _("the checkers are set to a position that the plays do not lead to."))
            self.log.add(ev.PositionSet(1 - (game.turn or 0), position))

    def _cube(self, cell: Cell, seat: int) -> None:
        name, game = self.log.players[seat], self.log.state.game
        if cell.kind is Kind.DOUBLE:
            self._double(cell, seat)
        elif game.phase is Phase.CUBE and game.turn != seat:
            self._answer(cell, seat)
        elif cell.kind is Kind.BEAVER and game.cube.owner is not None:
            self._beaver(cell)  # a raccoon
        elif cell.kind is Kind.DROP:
            self.verdict = Verdict(1 - seat, 1, "resigned")
            self.log.warn(cell.line, (_("%(name)s drops, but no double is recorded.") % {"name": name}))
        elif not self.beavered:  # else this takes the beaver
            self.faults += 1
            self.log.warn(cell.line, (_("%(name)s takes, but no double is recorded.") % {"name": name}))

    def _double(self, cell: Cell, seat: int) -> None:
        name, game = self.log.players[seat], self.log.state.game
        if game.cube.value >= MAX_CUBE:
            self._lose_track(cell, (_("the cube goes past %(most)s.") % {"most": MAX_CUBE}))
            return
        stated = _CUBE_VALUE.search(cell.text)
        if game.crawford:
            self.log.warn(cell.line, (_("%(name)s doubles in the Crawford game.") % {"name": name}))
        elif game.cube.owner == 1 - seat:
            self.log.warn(
                cell.line, (_("%(name)s doubles, but the opponent owns the cube.") % {"name": name})
            )
        elif stated and int(stated[0]) != game.cube.value * 2:
            self.log.warn(
                cell.line,
                (
                    _("%(name)s doubles to %(value)s, but the cube is on %(cube)s.")
                    % {"name": name, "value": stated[0], "cube": game.cube.value}
                ),
            )
        self.log.add(ev.Doubled(seat))

    def _answer(self, cell: Cell, seat: int) -> None:
        if cell.kind is Kind.DROP:
            self.log.add(ev.Dropped(seat))
            self.verdict = Verdict(1 - seat, 1, "dropped")
            return
        self.log.add(ev.Took(seat))
        if cell.kind is Kind.BEAVER:
            self._beaver(cell)

    def _beaver(self, cell: Cell) -> None:
        """The log has no beavers. A second double and take leave the same cube with the same owner."""
        cube = self.log.state.game.cube
        owner = cube.owner or 0
        self.beavered = True
        if cube.value < MAX_CUBE:
            self.log.warn(cell.line, _("a beaver is shown as a second double and take."))
            self.log.add(ev.Doubled(1 - owner), ev.Took(owner))

    def _roll(self, cell: Cell, seat: int) -> None:
        self.rolled += 1
        last = cell is self.cells[-1]
        if cell.dice is None:
            if not last and not self._closed_out(seat):
                self._lose_track(
                    cell, (_("%(name)s's dice are not recorded.") % {"name": self.log.players[seat]})
                )
            return
        self._check_order(cell, seat)
        if self.log.state.game.turn is None:
            high, low = max(cell.dice), min(cell.dice)
            self.log.add(ev.OpeningRolled((low, high) if seat else (high, low)))
        else:
            self.log.add(ev.Rolled(seat, cell.dice))
        self._play(cell, seat, cell.dice, last)
        own, other = seen_by(seat, self.log.state.game.position)
        if not own.left:
            self.verdict = Verdict(seat, loss_value(self.variant, other), "borne_off")

    def _check_order(self, cell: Cell, seat: int) -> None:
        game = self.log.state.game
        if game.phase is Phase.CUBE and game.turn is not None:
            self.log.warn(cell.line, _("a double has no answer, and is counted as taken."))
            self.log.add(ev.Took(1 - game.turn))
        elif game.turn == 1 - seat and not self._closed_out(1 - seat):
            self.faults += 1
            self.log.warn(
                cell.line, (_("%(name)s has two turns in a row.") % {"name": self.log.players[seat]})
            )

    def _closed_out(self, seat: int) -> bool:
        """A player who could not move with any roll often does not roll at all."""
        position = seen_by(seat, self.log.state.game.position)
        return not Mover(self.variant, position).can_step((1, 2, 3, 4, 5, 6))

    def _play(self, cell: Cell, seat: int, dice: Roll, last: bool) -> None:
        position = seen_by(seat, self.log.state.game.position)
        if is_unrecorded(cell):
            self._unrecorded(cell, seat, dice, position, last)
            return
        try:
            spans = spans_of(cell)
        except Refused as error:
            self._faulty(cell, seat, dice, None, str(error))
            return
        try:
            plays = readings(self.variant, position, dice, spans)
        except Refused as error:
            written = as_written(self.variant, position, spans)
            whole = sum(dice) * (2 if dice[0] == dice[1] else 1)
            cut_short = written and written[0].left and position[0].pips - written[0].pips < whole
            if not (last and cut_short and len(spans) < (4 if dice[0] == dice[1] else 2)):
                self._faulty(cell, seat, dice, written, str(error))
            return  # else the game was given up in mid-turn
        if len(plays) > 1:  # it may or may not have hit on its way
            plays = self._fitting(plays, seat) or plays
        self._make(seat, plays[0])

    def _unrecorded(self, cell: Cell, seat: int, dice: Roll, position: Position, last: bool) -> None:
        name = self.log.players[seat]
        if after := seen_by(seat, cell.after) if cell.after else read_illegal_play(cell.text, position):
            self.log.warn(
                cell.line,
                (_("an illegal play by %(name)s is marked in the file. It stands.") % {"name": name}),
            )
            self.log.add(ev.PositionSet(seat, seen_by(seat, after)))
        elif last:
            if cell.text.lower().startswith("illegal"):
                self.log.warn(
                    cell.line,
                    (_("an illegal play by %(name)s is marked, but not recorded.") % {"name": name}),
                )
        elif not Mover(self.variant, position).can_step(dice):
            self.log.add(ev.Passed(seat))
        elif not self._mend(cell, seat, dice, (_("%(name)s's play is not recorded.") % {"name": name})):
            self._lose_track(cell, (_("%(name)s's play is not recorded.") % {"name": name}))

    def _faulty(self, cell: Cell, seat: int, dice: Roll, written: Position | None, reason: str) -> None:
        """At a real board a play that nobody challenged stands, unless the game shows it to be a misprint."""
        self.faults += 1
        turn = f"{dice[0]}{dice[1]}: {cell.text[:40]}".rstrip()
        fault = _("an illegal play by %(name)s, “%(turn)s”. %(reason)s") % {
            "name": self.log.players[seat],
            "turn": turn,
            "reason": reason,
        }
        confirmed = written and self.hindsight.fitting([written], seat, self._later())
        if not confirmed and self._mend(cell, seat, dice, fault):
            return
        if written is None:
            self._lose_track(cell, fault)
        else:
            self.log.warn(cell.line, (_("%(fault)s It stands.") % {"fault": fault}))
            self.log.add(ev.PositionSet(seat, seen_by(seat, written)))

    def _mend(self, cell: Cell, seat: int, dice: Roll, fault: str) -> bool:
        """Make the one legal play that the rest of the game allows, if there is just one."""
        if self.hindsight.budget <= 0:
            return False
        position = seen_by(seat, self.log.state.game.position)
        plays = legal_plays(self.variant, position, dice) or [Play((), position)]
        self.hindsight.budget -= len(plays) // 10
        plays = self._fitting(plays, seat)
        if len(plays) != 1:
            return False
        play = write_play(plays[0].steps) or _("no move")
        self.log.warn(
            cell.line,
            (
                _("%(fault)s It is read as %(play)s, the only play that fits what follows.")
                % {"fault": fault, "play": play}
            ),
        )
        self._make(seat, plays[0])
        return True

    def _fitting(self, plays: list[Play], seat: int) -> list[Play]:
        return [plays[at] for at in self.hindsight.fitting([p.position for p in plays], seat, self._later())]

    def _later(self) -> list[Cell]:
        return self.rolls[self.rolled : self.rolled + self.hindsight.HORIZON]

    def _make(self, seat: int, play: Play) -> None:
        self.log.add(ev.Moved(seat, play.steps) if play.steps else ev.Passed(seat))
