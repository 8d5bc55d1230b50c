"""Takes in each finished hosted match, once."""

from datetime import timedelta

from django.db import transaction
from django.db.models import F

from players.models import Player
from tournaments.core import channels, live
from tournaments.matches.models import Match
from tournaments.matches.terms import Terms
from tournaments.ratings.models import Rivalry
from tournaments.ratings.selectors import can_be_rated, untallied_matches
from tournaments.ratings.services.credit import credit_for
from tournaments.ratings.services.ledger import record

STORED_PRECISION = timedelta(milliseconds=1)  # of a match's times


@transaction.atomic
def rate_finished(match_id: int) -> None:
    """Rate a casual match, or count an unrated one. An event rates its own pairings, which it can correct."""
    if not untallied_matches().filter(pk=match_id).update(tallied=True):
        return
    match = Match.objects.select_related("player0__user", "player1__user").get(pk=match_id)
    if match.kind not in (Match.Kind.CASUAL, Match.Kind.EVENT) or match.player1 is None:
        return
    players = (match.player0, match.player1)
    for player in players:
        live.publish(channels.of_player(player.username), {"type": "changed"})
    if match.winner is None or match.finished_at is None or not match.was_played:
        return
    winner, loser = players[match.winner], players[1 - match.winner]
    terms = Terms.from_json(match.terms)
    if match.hinted or not terms.rated or not can_be_rated(winner, loser) or _began_as_guest(match):
        _count_unrated(winner, loser)
    elif match.kind == Match.Kind.CASUAL:
        length, link = terms.rules.length, match.get_absolute_url()
        credit = credit_for(match, length)
        record(f"match:{match.pk}", winner, loser, length, match.finished_at, link=link, credit=credit)


def _began_as_guest(match: Match) -> bool:
    """Signing up while ahead must not make a friendly match count."""
    began = match.started_at
    joined = [player.user.date_joined for player in match.players if player and player.user]
    return began is not None and any(when > began + STORED_PRECISION for when in joined)


def _count_unrated(winner: Player, loser: Player) -> None:
    if winner == loser or winner.is_guest or loser.is_guest:  # a guest's matches are pruned
        return
    if winner.is_side:
        return
    # In the order of their ids, so that two workers never lock these two rows in opposite orders.
    for player, opponent in sorted([(winner, loser), (loser, winner)], key=lambda pair: pair[0].pk):
        row, _ = Rivalry.objects.get_or_create(player=player, opponent=opponent)
        Rivalry.objects.filter(pk=row.pk).update(met=F("met") + 1, wins=F("wins") + int(player == winner))
