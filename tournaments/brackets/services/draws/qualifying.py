"""Starts each qualifier as its field fills, and draws the play-off."""

from collections.abc import Collection
from dataclasses import replace

from django.db.models import F

from tournaments.brackets.audit.reasons import Reason
from tournaments.brackets.models import Result, Stage, Tournament
from tournaments.brackets.selectors.qualifiers import qualifying_stage, queue_of, seats_held
from tournaments.brackets.selectors.stages import kept_apart
from tournaments.brackets.services.locking import Edit
from tournaments.brackets.services.results.revisions import Outcome, decide
from tournaments.formats import qualifiers
from tournaments.formats import stage as pure
from tournaments.formats.settings import Seeding, Settings
from tournaments.ratings.selectors import ratings_of


def with_new_qualifiers(edit: Edit, facts: pure.Stage) -> pure.Stage:
    tournament, size = edit.tournament, facts.settings.size
    queue = [] if tournament.entries_closed else queue_of(tournament, facts.seats)
    if len(queue) < size:
        return facts
    ratings = None
    if facts.settings.seeding is Seeding.RATING:
        by_player = ratings_of(entry.player_id for entry in queue)
        ratings = {entry.pk: by_player[entry.player_id] for entry in queue}
    for start in range(0, len(queue) - size + 1, size):
        number = (len(facts.seats) + start) // size + 1
        edit.log("draw.qualifier", number=number, entries=queue[start : start + size])
    facts = replace(facts, apart=kept_apart(tournament.stages.get(number=1)))
    return qualifiers.with_new_qualifiers(facts, [entry.pk for entry in queue], tournament.seed, ratings)


def play_off(
    tournament: Tournament, facts: pure.Stage, settings: Settings, seated: Collection[int]
) -> pure.Stage:
    return qualifiers.play_off(settings, seats_held(tournament, facts, seated), tournament.seed)


def settle_own_meetings(edit: Edit, stage: Stage) -> bool:
    """Where a player's two seats meet, the first goes on. Says whether any did."""
    if stage.number != 2 or qualifying_stage(edit.tournament) is None:
        return False
    own = stage.pairings.open().filter(entry0__player=F("entry1__player"), entry0__player__bot_level="")
    found = list(own.select_related("stage", "entry0__player", "entry1__player"))
    for pairing in found:
        decide(edit, pairing, Outcome(Result.Kind.WALKOVER, pairing.entry0_id), Reason.OWN_SEATS)
    return bool(found)
