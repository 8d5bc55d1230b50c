"""The pure transition: an action in, its events out, with everything that then follows by itself."""

from collections.abc import Callable
from dataclasses import replace

from engine.rules import events as ev
from engine.rules import scoring
from engine.rules.actions import Action, Kind, legal_actions
from engine.rules.cube import can_double, why_no_double
from engine.rules.dice import DiceSource
from engine.rules.ending import verdict
from engine.rules.errors import Illegal, NotNow, OutOfTurn
from engine.rules.game import Phase
from engine.rules.match import MatchState, apply
from engine.rules.mover import Mover
from engine.rules.position import seen_by
from engine.rules.spans import resolve
from engine.rules.variant import Verdict
from engine.rules.words import gettext as _
from engine.rules.words import gettext_noop

Outcome = tuple[MatchState, list[ev.Event]]

_EXPECTED = {
    Phase.ROLL: gettext_noop("You must roll or double first."),
    Phase.MOVE: gettext_noop("You have rolled, and must move."),
    Phase.NAME_DOUBLE: gettext_noop("You must name a double."),
    Phase.CUBE: gettext_noop("You have been doubled, and must take or drop."),
    Phase.RESIGNATION: gettext_noop("Your opponent has offered to resign. You must accept or reject."),
}
_RESIGNATIONS = (
    gettext_noop("In this game you can resign for 1."),
    gettext_noop("In this game you can resign for 1 or 2."),
    gettext_noop("In this game you can resign for 1, 2 or 3."),
)
_PLAIN: dict[Kind, Callable[[int], ev.Event]] = {
    Kind.DOUBLE: ev.Doubled,
    Kind.TAKE: ev.Took,
    Kind.DROP: ev.Dropped,
    Kind.ACCEPT: ev.Accepted,
    Kind.REJECT: ev.Rejected,
}


def start(state: MatchState, dice: DiceSource) -> Outcome:
    """Open the first game of a new match, up to its first decision."""
    return _run(state, scoring.game_started(state, 1), dice)


def act(state: MatchState, seat: int, action: Action, dice: DiceSource) -> Outcome:
    """Judge an action, and play on to the next decision. Raises a `Refused` that says why not."""
    check_allowed(state, seat, action.kind)
    return _run(state, _event_for(state, seat, action, dice), dice)


def award(state: MatchState, seat: int, points: int) -> Outcome:
    """Give penalty points to `seat`. The game under way goes on, unless they win the match."""
    check_not_over(state)
    events: list[ev.Event] = [ev.PointsAwarded(seat, points, scoring.score_with(state, seat, points))]
    state = apply(state, events[0])
    if end := scoring.match_over(state):
        end = replace(end, ending="ruling")
        return apply(state, end), [*events, end]
    return state, events


def check_not_over(state: MatchState) -> None:
    if state.over:
        raise NotNow(_("The match is over."))


def check_allowed(state: MatchState, seat: int, kind: Kind) -> None:
    if kind in legal_actions(state, seat):
        return
    check_not_over(state)
    if state.to_act is None:
        raise NotNow(_("The match has not started."))
    if state.to_act != seat:
        raise OutOfTurn(_("It is not your turn."))
    on_turn = state.game.turn == seat
    if on_turn and kind is Kind.DOUBLE:
        raise NotNow(why_no_double(state, seat))
    if on_turn and kind is Kind.RESIGN:
        raise NotNow(_("Your opponent has rejected too many offers in this game. Play it out, or forfeit."))
    raise NotNow(_(_EXPECTED[state.game.phase]))


def _event_for(state: MatchState, seat: int, action: Action, dice: DiceSource) -> ev.Event:
    game = state.game
    match action.kind:
        case Kind.MOVE:
            assert game.dice is not None
            return ev.Moved(
                seat, resolve(game.variant, seen_by(seat, game.position), game.dice, action.spans).steps
            )
        case Kind.ROLL:
            return ev.Rolled(seat, dice(state.rolls))
        case Kind.NAME_DOUBLE:
            if not 1 <= action.die <= 6:
                raise Illegal(_("Name a double from 1 to 6."))
            return ev.DoubleNamed(seat, action.die)
        case Kind.RESIGN:
            best = state.rules.best_win(game.variant)
            if not 1 <= action.value <= best:
                raise Illegal(_(_RESIGNATIONS[best - 1]))
            return ev.Resigned(seat, action.value)
        case Kind.FORFEIT:
            return ev.MatchOver(1 - seat, state.score, "forfeit")
    return _PLAIN[action.kind](seat)


def _run(state: MatchState, first: ev.Event, dice: DiceSource) -> Outcome:
    events: list[ev.Event] = []
    event: ev.Event | None = first
    while event:
        events.append(event)
        state = apply(state, event)
        ended = _verdict_after(state, event)
        event = scoring.game_over(state, ended) if ended else _without_a_decision(state, dice)
    return state, events


def _verdict_after(state: MatchState, event: ev.Event) -> Verdict | None:
    game = state.game
    match event:
        case ev.Moved():
            return verdict(game.variant, game.position)
        case ev.Dropped(seat):
            return Verdict(1 - seat, 1, "dropped")
        case ev.Accepted(seat) if game.offer:
            return Verdict(seat, game.offer.value, "resigned")
    return None


def _without_a_decision(state: MatchState, dice: DiceSource) -> ev.Event | None:
    """What happens next with no player choosing: opening rolls, rolls without a cube, passes, new games."""
    game = state.game
    if state.over:
        return None
    if game.phase is Phase.OVER:
        return scoring.match_over(state) or scoring.game_started(state, game.number + 1)
    if game.turn is None:
        return ev.OpeningRolled(dice(state.rolls))
    if game.phase is Phase.OPENING or (game.phase is Phase.ROLL and not can_double(state, game.turn)):
        return ev.Rolled(game.turn, dice(state.rolls))
    if game.phase is Phase.MOVE and game.dice:
        stuck = not Mover(game.variant, seen_by(game.turn, game.position)).can_step(game.dice)
        return ev.Passed(game.turn) if stuck else None
    return None
