"""Between a match's state and the situation that its IDs describe."""

from typing import NamedTuple

from engine.notation.ids.gnubg import write_match_id, write_position_id
from engine.notation.ids.situation import Setting, Situation
from engine.notation.ids.xgid import write_xgid
from engine.rules.ending import verdict
from engine.rules.errors import Impossible
from engine.rules.game import Cube, Game, Phase
from engine.rules.match import MatchState
from engine.rules.position_check import check_position
from engine.rules.rules import MAX_CUBE, Goal, Rules
from engine.rules.variant import Contact, Variant
from engine.rules.words import gettext as _

_PLAYING = 1
_STAGES = {"resigned": 3, "dropped": 4}
_OVER = 2
_USUAL_CUBE_LIMIT = 1024


class Ids(NamedTuple):
    position_id: str
    match_id: str
    xgid: str

    @property
    def gnubg_id(self) -> str:
        return f"{self.position_id}:{self.match_id}"


def has_ids(variant: Variant) -> bool:
    """The IDs know hitting and the bar, but no pins, blocks or waiting checkers."""
    return variant.contact is Contact.HIT and not variant.start.waiting


def ids_of(situation: Situation) -> Ids:
    return Ids(write_position_id(situation.facing), write_match_id(situation.setting), write_xgid(situation))


def situation_of(state: MatchState) -> Situation:
    game, rules = state.game, state.rules
    turn = game.turn or 0
    ended = game.phase is Phase.OVER
    setting = Setting(
        turn=turn,
        dice=game.dice,
        cube=min(game.cube.value, MAX_CUBE),
        owner=game.cube.owner,
        doubled=game.phase is Phase.CUBE,
        resigned=game.offer.value if game.offer else 0,
        deciding=turn if game.to_act is None else game.to_act,
        stage=_STAGES.get(state.last_game.how if state.last_game else "", _OVER) if ended else _PLAYING,
        score=state.score,
        length=rules.length if rules.goal is Goal.POINTS else 0,
        crawford=game.crawford,
        jacoby=rules.jacoby,
        cube_limit=rules.cube_limit or _USUAL_CUBE_LIMIT,
    )
    return Situation(game.position, setting)


def state_of(situation: Situation, variant: Variant, cube: bool = True, gammons: bool = True) -> MatchState:
    """A match that stands at this situation, or `Impossible` if there is no decision left in it.

    No ID says that there is no cube: programs write a limit of 1 when they mean none. Nor does any
    say that gammons are off.
    """
    setting, session = situation.setting, situation.setting.length == 0
    check_position(variant, situation.position)
    if verdict(variant, situation.position):
        raise Impossible(_("In that position the game is over."))
    if not session and max(setting.score) >= setting.length:
        raise Impossible(_("At that score the match is over."))
    cube = cube and variant.cube
    rules = Rules(
        games=(variant.slug,),
        length=setting.length or 1,
        goal=Goal.GAMES if session else Goal.POINTS,
        cube=cube,
        crawford=cube and not session,
        gammons=gammons,
        jacoby=gammons and cube and session and setting.jacoby,
        cube_limit=setting.cube_limit if cube and setting.cube_limit > 1 else None,
    )
    one_away = not session and max(setting.score) == setting.length - 1
    game = Game(
        number=1,
        variant=variant,
        position=situation.position,
        crawford=setting.crawford and one_away,
        phase=Phase.CUBE if setting.doubled else Phase.MOVE if setting.dice else Phase.ROLL,
        turn=setting.turn,
        dice=None if setting.doubled else setting.dice,
        cube=Cube(setting.cube, setting.owner),
    )
    return MatchState(rules, game, setting.score, crawford_reached=one_away)
