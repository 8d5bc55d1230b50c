"""What a match is played to: its games, length, cube and scoring."""

from dataclasses import dataclass, replace
from enum import StrEnum

from engine.rules.ending import verdict
from engine.rules.errors import Impossible
from engine.rules.position import Position
from engine.rules.position_check import check_position
from engine.rules.variant import Variant
from engine.rules.variants import variant_named
from engine.rules.words import gettext as _

MAX_LENGTH = 25
#: The highest cube that a Match ID can hold, and so the limit when a preset sets none.
MAX_CUBE = 2**15


class Goal(StrEnum):
    POINTS = "points"  #: a match to `length` points
    GAMES = "games"  #: a session of `length` games; a drawn game is not counted
    SINGLE = "single"  #: one game, reported at its full worth


@dataclass(frozen=True)
class Rules:
    """Building one checks nothing, since a match from a file may break our limits: call `checked`."""

    #: Variant slugs, played in rotation.
    games: tuple[str, ...] = ("backgammon",)
    length: int = 3
    goal: Goal = Goal.POINTS
    cube: bool = True
    crawford: bool = True
    jacoby: bool = False
    cube_limit: int | None = None
    gammons: bool = True
    per_checker: bool = False
    #: By seat, in place of the game's usual starting position.
    start: Position | None = None

    def variant(self, game_number: int) -> Variant:
        return variant_named(self.games[(game_number - 1) % len(self.games)])

    def best_win(self, variant: Variant) -> int:
        return variant.best_win if self.gammons else 1

    @property
    def can_end_level(self) -> bool:
        return self.goal is Goal.GAMES and self.length > 1

    def with_length(self, length: int) -> "Rules":
        """The same rules at another length. A single game that is made longer becomes a match."""
        if self.goal is Goal.SINGLE and length != 1:
            return replace(self, length=length, goal=Goal.POINTS, crawford=self.cube, jacoby=False).checked()
        return replace(self, length=length).checked()

    def with_options(self, cube: bool | None = None, gammons: bool | None = None) -> "Rules":
        """Switch the cube or gammons, and with them the rules that only make sense beside them."""
        rules = self
        if cube is not None and cube != rules.cube:
            rules = replace(rules, cube=cube, crawford=cube and rules.goal is Goal.POINTS, cube_limit=None)
        if gammons is not None:
            rules = replace(rules, gammons=gammons)
        return replace(rules, jacoby=rules.jacoby and rules.cube and rules.gammons).checked()

    def checked(self) -> "Rules":
        """These rules, or `Impossible` with the setting at fault and the reason."""
        if not self.games:
            raise Impossible(_("Choose at least one game."), "games")
        if not 1 <= self.length <= MAX_LENGTH:
            raise Impossible((_("The length must be from 1 to %(most)s.") % {"most": MAX_LENGTH}), "length")
        if self.goal is Goal.SINGLE and self.length != 1:
            raise Impossible(_("A single game has a length of 1."), "length")
        for slug in self.games:
            self._check_fit(variant_named(slug))
        self._check_cube()
        if self.start is not None:
            self._check_start(self.start)
        return self

    def _check_fit(self, variant: Variant) -> None:
        if self.cube and not variant.cube:
            raise Impossible((_("%(game)s is played without a cube.") % {"game": _(variant.name)}), "cube")
        if self.gammons and variant.best_win == 1:
            raise Impossible((_("%(game)s has no gammons.") % {"game": _(variant.name)}), "gammons")
        if self.per_checker and not variant.scores_checkers:
            raise Impossible(
                (_("%(game)s is not scored by the checker.") % {"game": _(variant.name)}), "per_checker"
            )

    def _check_cube(self) -> None:
        if self.crawford and not self.cube:
            raise Impossible(_("The Crawford rule needs a cube."), "crawford")
        if self.crawford and self.goal is not Goal.POINTS:
            raise Impossible(_("The Crawford rule is for matches to a number of points."), "crawford")
        if self.jacoby and not (self.cube and self.gammons):
            raise Impossible(_("The Jacoby rule needs both a cube and gammons."), "jacoby")
        if self.jacoby and self.goal is Goal.POINTS:
            raise Impossible(
                _("The Jacoby rule is for sessions, not for matches to a number of points."), "jacoby"
            )
        if self.cube_limit is not None:
            if not self.cube:
                raise Impossible(_("A cube limit needs a cube."), "cube_limit")
            if not 2 <= self.cube_limit <= MAX_CUBE or self.cube_limit.bit_count() != 1:
                raise Impossible(
                    (_("The cube limit must be 2, 4, 8 and so on, up to %(most)s.") % {"most": MAX_CUBE}),
                    "cube_limit",
                )

    def _check_start(self, start: Position) -> None:
        if len(set(self.games)) > 1:
            raise Impossible(_("A rotation of games cannot have its own starting position."), "start")
        try:
            check_position(self.variant(1), start)
        except Impossible as error:
            raise Impossible(str(error), "start") from error
        if verdict(self.variant(1), start):
            raise Impossible(_("In that position the game is already over."), "start")
