"""Nobody is advised on a match of their own in which hints are off."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from engine.rules.game import Game, Phase
from engine.rules.plays import legal_plays
from engine.rules.position import Position, seen_by
from players.models import Player
from tournaments.core.refusals import Forbidden
from tournaments.matches.models import Match
from tournaments.matches.selectors import match_state, unfinished_matches


def check_may_study(player: Player | None, position: Position) -> None:
    """The score, the cube and the dice are not compared: changing one of them would be a way round."""
    playing = unfinished_matches(player).filter(status=Match.Status.PLAYING) if player else ()
    asked = (position, seen_by(1, position))
    for match in playing:
        if not match.allows_hints and any(board in asked for board in _at_stake(match_state(match).game)):
            raise Forbidden(
                _("That position is from a match that you are playing, where hints are off."), "no_hints"
            )


def _at_stake(game: Game) -> Iterator[Position]:
    """The board, and each that the roll can lead to: rating those one by one finds the best play too."""
    yield game.position
    if game.phase is Phase.MOVE and game.turn is not None and game.dice:
        for play in legal_plays(game.variant, seen_by(game.turn, game.position), game.dice):
            yield play.position
