"""Who won a game, and how much. What the file says stands; where the plays disagree, that is a warning."""

import re
from dataclasses import dataclass

from engine.notation.mat.log import Log
from engine.notation.mat.record import Cell, GameRecord, Kind
from engine.rules import events as ev
from engine.rules.ending import loss_value
from engine.rules.game import Phase
from engine.rules.plays import legal_plays
from engine.rules.position import seen_by
from engine.rules.rules import Goal
from engine.rules.scoring import counted_value, score_with
from engine.rules.variant import Verdict
from engine.rules.words import gettext as _

_POINTS = re.compile(r"[0-9]{1,6}")
_TURNS = (Kind.ROLL, Kind.DOUBLE, Kind.TAKE, Kind.DROP)


@dataclass(frozen=True)
class Claim:
    """What the file says of a game's result."""

    line: int
    winner: int | None = None
    points: int | None = None
    ends_match: bool = False
    indented: bool = False
    beside_a_turn: bool = False

    @property
    def placed(self) -> bool:
        """Its column was chosen, rather than the margin or whatever room the last play left."""
        return self.indented and not self.beside_a_turn


def claim_of(record: GameRecord) -> Claim | None:
    wins = [cell for cell in record.cells if cell.kind is Kind.WIN]
    losses = [cell for cell in record.cells if cell.kind is Kind.LOSS]
    said = wins + losses
    if not said:
        return None
    seats = [cell.seat for cell in wins] + [1 - cell.seat for cell in losses if cell.seat is not None]
    numbers = (_POINTS.search(cell.text) for cell in said)
    return Claim(
        line=said[0].line,
        winner=next((seat for seat in seats if seat is not None), None),
        points=next((int(number[0]) for number in numbers if number), None),
        ends_match=any("match" in cell.text.lower() for cell in said),
        indented=said[0].offset > 1,
        beside_a_turn=_beside_a_turn(said[0], record),
    )


def _beside_a_turn(ending: Cell, record: GameRecord) -> bool:
    return ending.shared and any(cell.line == ending.line and cell.kind in _TURNS for cell in record.cells)


@dataclass
class Settlement:
    """Settles one game, from its claim, its verdict on the board and the next game's score line."""

    log: Log
    record: GameRecord
    verdict: Verdict | None
    next_score: ev.Score | None
    #: The plays were replayed to the end, so the board and the cube can be held against the claim.
    checkable: bool
    #: A session that does not say whether it used the Jacoby rule.
    maybe_jacoby: bool

    def settle(self) -> None:
        claim = claim_of(self.record) or self._implied()
        if claim is None:
            return
        winner = self._winner(claim)
        verdict = self.verdict if self.verdict and self.verdict.winner == winner else None
        verdict = verdict or (None if self.verdict else self._unwritten_ending(winner, claim))
        cube = self.log.state.game.cube.value
        worth = counted_value(self.log.state, verdict.value) * cube if verdict else None
        points = self._points(claim, winner, worth)
        value = min(max(-(-points // cube), 1), 3)
        if verdict is None and self.verdict is None and self.checkable:
            self.log.add(ev.Resigned(1 - winner, value), ev.Accepted(winner))
        score = score_with(self.log.state, winner, points)
        self.log.add(ev.GameOver(winner, points, value, verdict.how if verdict else "resigned", score))

    def _implied(self) -> Claim | None:
        """With no `Wins`, the result is the board's, or the next score line's."""
        line = self.record.cells[-1].line if self.record.cells else self.record.line
        if self.verdict:
            return Claim(line)
        if gain := self._gain():
            if not any(cell.kind is Kind.RESIGN for cell in self.record.cells):
                self.log.warn(line, _("the game has no result, so it is taken from the next game's score."))
            return Claim(line, *gain)
        return None

    def _gain(self) -> tuple[int, int] | None:
        """The one seat whose score is higher at the next game, and by how much."""
        if self.next_score is None:
            return None
        gains = [after - before for before, after in zip(self.log.state.score, self.next_score, strict=True)]
        return (gains.index(max(gains)), max(gains)) if min(gains) == 0 < max(gains) else None

    def _winner(self, claim: Claim) -> int:
        played = self.verdict.winner if self.verdict else None
        gain = self._gain()
        shown = gain[0] if gain and (claim.points in (None, gain[1]) or gain[0] == played) else None
        closers = [seat for seat in (0, 1) if claim.ends_match and self._reaches(seat, claim.points or 0)]
        closer = closers[0] if len(closers) == 1 else None
        evidence = (  # strongest first
            shown,
            played if played == closer else None,
            claim.winner if claim.placed else None,
            played,
            None if claim.beside_a_turn else closer,
            claim.winner,
            gain[0] if gain else None,
        )
        winner = next((seat for seat in evidence if seat is not None), None)
        if winner is None:
            return self._likely_winner(claim)
        name = self.log.players[winner]
        if played not in (None, winner):
            self.log.warn(
                claim.line,
                (_("the file gives the game to %(name)s, who lost it on the board.") % {"name": name}),
            )
        elif claim.placed and claim.winner not in (None, winner):
            self.log.warn(
                claim.line,
                (_("the result stands in the wrong column: %(name)s won the game.") % {"name": name}),
            )
        return winner

    def _likely_winner(self, claim: Claim) -> int:
        game = self.log.state.game
        if game.phase is Phase.MOVE and game.turn is not None:
            return 1 - game.turn  # rolled, and gave up
        winner = int(game.position[1].pips < game.position[0].pips)
        text = _("the columns are lost, so the game goes to %(name)s, who leads the race.") % {
            "name": self.log.players[winner]
        }
        self.log.warn(claim.line, text)
        return winner

    def _unwritten_ending(self, winner: int, claim: Claim) -> Verdict | None:
        """A drop that is only implied, or a last play that was not worth writing down."""
        game = self.log.state.game
        if game.turn != winner or not self.checkable:
            return None
        if game.phase is Phase.CUBE and claim.points in (None, game.cube.value):
            self.log.add(ev.Dropped(1 - winner))
            return Verdict(winner, 1, "dropped")
        position = seen_by(winner, game.position)
        if game.phase is Phase.MOVE and game.dice and position[0].left <= 4:
            for play in legal_plays(game.variant, position, game.dice):
                if not play.position[0].left:
                    self.log.add(ev.Moved(winner, play.steps))
                    return Verdict(winner, loss_value(game.variant, play.position[1]), "borne_off")
        return None

    def _needed(self, seat: int) -> int | None:
        state = self.log.state
        return state.rules.length - state.score[seat] if state.rules.goal is Goal.POINTS else None

    def _reaches(self, seat: int, points: int) -> bool:
        needed = self._needed(seat)
        return needed is not None and points >= needed

    def _points(self, claim: Claim, winner: int, worth: int | None) -> int:
        """`worth` is what the board gives; without it, the game was resigned."""
        cube, needed, name = self.log.state.game.cube, self._needed(winner), self.log.players[winner]
        points = claim.points
        if points is None:
            gain = self._gain()
            points = worth or (gain[1] if gain else needed if claim.ends_match and needed else cube.value)
        stated = _("%(name)s wins 1 point") if points == 1 else _("%(name)s wins %(points)s points")
        stated %= {"name": name, "points": points}
        if claim.ends_match and needed and points < needed:
            self.log.warn(
                claim.line,
                (
                    _("%(stated)s and the match, but needed %(needed)s for that.")
                    % {"stated": stated, "needed": needed}
                ),
            )
            return needed
        possible = {worth} if worth else {cube.value, cube.value * 2, cube.value * 3}
        if self.maybe_jacoby and cube.owner is None:
            possible.add(1)
        if points in possible or not self.checkable:
            return points
        # Sites write the points that were needed, or the length, for a last game and for a forfeit.
        capped = needed is not None and points in (needed, self.log.state.rules.length)
        if capped and self._reaches(winner, worth or (points if claim.ends_match else cube.value * 3)):
            return worth or points
        if worth:
            self.log.warn(
                claim.line,
                (
                    _("%(stated)s, but on the board the game is worth %(worth)s.")
                    % {"stated": stated, "worth": worth}
                ),
            )
        else:
            single, double, triple = cube.value, cube.value * 2, cube.value * 3
            if single > 1:
                text = _(
                    "%(stated)s with the cube on %(single)s, "
                    "but a resignation is then worth %(single)s, %(double)s or %(triple)s."
                ) % {"stated": stated, "single": single, "double": double, "triple": triple}
            else:
                text = _("%(stated)s without a cube, but a resignation is then worth 1, 2 or 3.") % {
                    "stated": stated
                }
            self.log.warn(claim.line, text)
        return min(points, needed or points)


#: The name that 1.0.0 released.
Result = Settlement
