"""Reading matches and presets."""

from collections.abc import Iterator

from django.db import connection
from django.db.models import BigIntegerField, Q, QuerySet
from django.db.models.expressions import RawSQL
from django.utils import timezone
from django.utils.translation import gettext as _

from engine.rules.codec import Json
from engine.rules.events import Event, GameStarted
from engine.rules.match import MatchState
from players.models import Player
from tournaments.core.joined import Joined
from tournaments.core.refusals import Missing
from tournaments.matches import presenting
from tournaments.matches.hosting.codec import event_from_json
from tournaments.matches.hosting.events import HostEvent, Outage
from tournaments.matches.hosting.instants import to_ms
from tournaments.matches.hosting.live_state import LiveState, apply_logged
from tournaments.matches.models import Match, MatchEvent
from tournaments.matches.models.uptime import downtime, steps_back


def _uptime(column: str) -> RawSQL:
    return RawSQL(f"SELECT {column} FROM matches_uptime WHERE id = 1", (), BigIntegerField())


_MATCHES = Match.objects.select_related("player0", "player1").annotate(
    service_seen=_uptime("seen"), service_down=_uptime("down"), service_set_back=_uptime("set_back")
)
_SEATS = {name: Joined(Player, name) for name in ("player0", "player1")}
#: One of `_MATCHES`, for every move and every fetch.
_ONE = f"""
    SELECT hosted.*, {", ".join(seat.columns for seat in _SEATS.values())},
        uptime.seen AS service_seen, uptime.down AS service_down, uptime.set_back AS service_set_back
    FROM matches_match hosted
    JOIN players_player player0 ON player0.id = hosted.player0_id
    LEFT JOIN players_player player1 ON player1.id = hosted.player1_id
    LEFT JOIN matches_uptime uptime ON uptime.id = 1
    WHERE hosted.id = %s
"""


def matches() -> QuerySet[Match]:
    """Matches with their players, and with the service's uptime, which their clocks depend on."""
    return _MATCHES.all()


def find_match(match_id: int, lock: bool = False) -> Match | None:
    assert connection.in_atomic_block or not lock, "SQLite would not notice a lock outside a transaction."
    if abs(match_id) > BigIntegerField.MAX_BIGINT:
        return None
    locking = "FOR NO KEY UPDATE OF hosted" if lock and connection.features.has_select_for_update else ""
    for match in Match.objects.raw(_ONE + locking, [match_id]):
        for name, seat in _SEATS.items():
            if player := seat.of(match):  # a seat taken while we waited for the lock is loaded when used
                setattr(match, name, player)
        return match
    return None


def match_by_id(match_id: int, lock: bool = False) -> Match:
    match = find_match(match_id, lock)
    if match is None:
        raise Missing(_("There is no such match."))
    return match


def matches_of(player: Player) -> QuerySet[Match]:
    """With those of their pairs."""
    seats = [player.pk, *player.side_ids()]
    return matches().filter(Q(player0__in=seats) | Q(player1__in=seats)).order_by("-id")


def unfinished_matches(player: Player) -> QuerySet[Match]:
    return matches_of(player).filter(finished_at=None)


def finished_matches(player: Player) -> QuerySet[Match]:
    """Those on the player's record, the last to end first."""
    on_record = matches_of(player).filter(finished_at__isnull=False, unconfirmed=False)
    return on_record.order_by("-finished_at", "-id")


def last_seen(match: Match) -> int | None:
    """When a web process was last known to be up, as read with the match."""
    seen: int | None = getattr(match, "service_seen", None)
    return seen


def uncredited(match: Match, now: int) -> int:
    """Milliseconds for which the service has been down since the match was last written.

    Negative if that write took a beat that it could not yet see for an outage.
    """
    return downtime(last_seen(match), getattr(match, "service_down", None), now) - match.downtime


def stepped_back(match: Match, now: int) -> int:
    """Milliseconds by which the system clock has been set back since the match was last written."""
    return steps_back(last_seen(match), getattr(match, "service_set_back", None), now) - match.set_back


def outage_owed(match: Match, now: int) -> Outage | None:
    """What makes the match's present wait as long as it has really been, with the service up."""
    lost, back = max(0, uncredited(match, now)), stepped_back(match, now)
    if (lost and match.deadline) or (back and (match.deadline or match.bot_due or match.ready_until)):
        return Outage(lost - back)
    return None


def describe(match: Match, viewer: Player | None = None) -> Json:
    """The match as the API shows it to `viewer`, its clock allowing for any outage."""
    now = to_ms(timezone.now())
    live = match.live_state()
    if outage := outage_owed(match, now):
        live = apply_logged(live, outage, now)
    return presenting.for_viewer(presenting.public(match, live, now), match, live, viewer)


def log(match_id: int, after: int = 0) -> QuerySet[MatchEvent]:
    return MatchEvent.objects.filter(match_id=match_id, seq__gt=after).order_by("seq")


def catch_up(match_id: int, after: int) -> Json | None:
    """What a stream has missed since `after`, in the shape that is published. None if there is no match."""
    match = find_match(match_id)
    if match is None:
        return None
    rows = log(match_id, after).filter(seq__lte=match.seq) if after < match.seq else []
    return {"events": [presenting.event(row) for row in rows], "match": describe(match)}


def match_state(match: Match) -> MatchState:
    return match.live_state().state


def numbered_events(match: Match) -> list[tuple[int, Event]]:
    """The referee's events with their `seq`, without the host's."""
    events = ((seq, event_from_json(data)) for seq, data in log(match.pk).values_list("seq", "data"))
    return [(seq, event) for seq, event in events if not isinstance(event, HostEvent)]


def engine_events(match: Match) -> list[Event]:
    return [event for _seq, event in numbered_events(match)]


def history(match: Match) -> Iterator[tuple[MatchEvent, LiveState]]:
    """Each event with the live state after it. The last is the snapshot."""
    return match.history(log(match.pk))


def game_starts(match: Match) -> QuerySet[MatchEvent]:
    return log(match.pk).filter(data__type=GameStarted.type)


def game_history(match: Match, number: int) -> Iterator[tuple[MatchEvent, LiveState]]:
    """One game's part of the history. What came before the first game belongs to it."""
    if number > match_state(match).game.number:
        raise Missing(_("That match has no such game."))
    for row, live in history(match):
        if live.state.game.number > number:
            return
        if live.state.game.number == number:
            yield row, live


def rolls(match: Match) -> list[list[int]]:
    """Every pair of dice so far. They come from the log, or checking them would prove nothing."""
    rows = log(match.pk).filter(seq__lte=match.seq).values_list("data", flat=True)
    return [data["dice"] for data in rows if data["type"] in ("opening_roll", "roll")]
