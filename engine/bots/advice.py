"""What the strongest engine here would do, with its reasons: hints, and answers about a pasted position."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from engine.bots.batch.boards import Floats
from engine.bots.cube import CubeEquities
from engine.bots.evaluators import Evaluator, strongest
from engine.bots.outcomes import grades_by_margin
from engine.bots.player import resignation_is_enough
from engine.bots.thinker import Sieve, Thinker
from engine.notation.plays import write_play
from engine.rules.actions import Action, Kind
from engine.rules.errors import NotNow
from engine.rules.game import Phase
from engine.rules.match import MatchState
from engine.rules.position import Play
from engine.rules.variant import Variant
from engine.rules.words import gettext as _

SHOWN = 5
#: Every play that is shown is looked at one roll ahead, unless it is hopeless.
_SIEVES = (Sieve(SHOWN + 1, 0.4),)

Question = Literal["checker", "double", "take", "name_double", "resignation"]


class Chances(NamedTuple):
    """A win includes gammons, and a gammon includes backgammons."""

    win: float
    win_gammon: float
    win_backgammon: float
    lose_gammon: float
    lose_backgammon: float


class RatedPlay(NamedTuple):
    """`play.position` has the mover first. `loss` is the equity given up against the best play."""

    play: Play
    equity: float
    loss: float
    chances: Chances


@dataclass(frozen=True)
class Advice:
    kind: Question
    #: None when the dice cannot be played.
    action: Action | None
    text: str
    engine: str
    plays: tuple[RatedPlay, ...] = ()
    #: For the side that doubles.
    cube: CubeEquities | None = None


def engine_label(name: str, own: bool, depth: int) -> str:
    source = f"{name}'s own network" if own else name
    return f"{source}, {depth}-ply"


def advise(state: MatchState) -> Advice:
    """The best choice for the seat to act."""
    if state.to_act is None:
        raise NotNow(_("Nobody has a decision to make."))
    evaluator: Evaluator = strongest(state.game.variant)
    thinker = Thinker(state, evaluator, _SIEVES)
    engine = engine_label(evaluator.name, evaluator.own, len(_SIEVES))
    match state.game.phase:
        case Phase.MOVE:
            return _on_plays(thinker, engine)
        case Phase.NAME_DOUBLE:
            die = 1 + thinker.rate_named_doubles().order[0]
            return Advice(
                "name_double",
                Action(Kind.NAME_DOUBLE, die=die),
                (_("Name %(die)s-%(die)s.") % {"die": die}),
                engine,
            )
        case Phase.RESIGNATION if resignation_is_enough(thinker):
            return Advice(
                "resignation", Action(Kind.ACCEPT), _("Accept: playing on would gain no more."), engine
            )
        case Phase.RESIGNATION:
            return Advice("resignation", Action(Kind.REJECT), _("Reject: playing on is worth more."), engine)
        case Phase.CUBE:
            cube = thinker.cube()[0]
            kind, text = (Kind.TAKE, "Take.") if cube.should_take else (Kind.DROP, "Drop.")
            return Advice("take", Action(kind), text, engine, cube=cube)
    return _on_doubling(thinker, engine)


def _on_plays(thinker: Thinker, engine: str) -> Advice:
    plays = thinker.plays()
    if not plays[0].steps:
        return Advice("checker", None, _("This roll cannot be played."), engine)
    ratings = thinker.rate_plays(plays)
    equities, variant = ratings.equities.tolist(), thinker.state.game.variant
    rated = tuple(
        RatedPlay(
            plays[n], equities[n], max(equities) - equities[n], _chances(variant, ratings.chances[:, n])
        )
        for n in ratings.order[:SHOWN]
    )
    best = rated[0].play
    return Advice(
        "checker", Action.move(best), (_("Play %(play)s.") % {"play": write_play(best.steps)}), engine, rated
    )


def _on_doubling(thinker: Thinker, engine: str) -> Advice:
    stakes = thinker.stakes
    if not stakes.may_double:
        return Advice("double", Action(Kind.ROLL), _("Roll: you cannot double here."), engine)
    cube = thinker.cube()[0]
    if stakes.trails_after_crawford:
        kind, text = Kind.DOUBLE, _("Double at once: after the Crawford game you have nothing to lose.")
    elif cube.should_double and cube.should_take:
        kind, text = Kind.DOUBLE, _("Double. Your opponent should take.")
    elif cube.should_double:
        kind, text = Kind.DOUBLE, _("Double. Your opponent should drop.")
    elif cube.should_take:
        kind, text = Kind.ROLL, _("No double: roll.")
    else:
        kind, text = Kind.ROLL, _("Too good to double: play on for a gammon.")
    return Advice("double", Action(kind), text, engine, cube=cube)


def _chances(variant: Variant, by_outcome: Floats) -> Chances:
    triple, double, single, _lost, lost_double, lost_triple = by_outcome.tolist()
    gammons, backgammons = not grades_by_margin(variant), variant.best_win > 2
    return Chances(
        triple + double + single,
        (triple + double) * gammons,
        triple * backgammons,
        (lost_triple + lost_double) * gammons,
        lost_triple * backgammons,
    )
