"""What a seat can do. Humans and bots both come through here."""

from collections.abc import Callable

from django.utils.translation import gettext as _

from engine.rules import events as ev
from engine.rules import referee
from engine.rules.actions import Action, Kind
from players.models import Player
from tournaments.core.refusals import Conflict, Forbidden
from tournaments.matches import selectors
from tournaments.matches.hosting.events import Ready, Unready
from tournaments.matches.hosting.instants import from_ms
from tournaments.matches.models import Match
from tournaments.matches.services import presence
from tournaments.matches.services.log import Draft, writing

#: Seconds for a turn. Without a limit, whoever was losing a rated match could leave it unfinished.
CASUAL_PATIENCE = 30 * 24 * 3600


def ready(match_id: int, player: Player, seed: str = "") -> Draft:
    with writing(match_id) as draft:
        seats = [seat for seat in _seats(draft.match, player) if not draft.live.ready[seat]]
        referee.check_not_over(draft.live.state)
        if not seats:
            raise Conflict(_("You have already said that you are ready."), "already_ready")
        take_seats(draft, [Ready(seat, seed) for seat in seats])
        if draft.live.waiting_seat is not None:
            draft.columns["ready_until"] = from_ms(draft.now) + presence.HOLDS_FOR
    return draft


def take_back_ready(match_id: int, player: Player) -> Draft:
    """Does nothing for a seat that is not ready, so it can be sent twice."""
    with writing(match_id) as draft:
        seats = _seats(draft.match, player)
        referee.check_not_over(draft.live.state)
        if not draft.live.waiting:
            raise Conflict(_("The match has already begun."), "not_now")
        draft.add([Unready(seat) for seat in seats if draft.live.ready[seat]])
    return draft


def take_seats(draft: Draft, arrivals: list[Ready]) -> None:
    """The first game starts as soon as both seats are ready."""
    draft.add(arrivals)
    if all(draft.live.ready):
        if _could_be_rated_casually(draft) and draft.match.patience is None:
            draft.columns["patience"] = CASUAL_PATIENCE
        draft.add(referee.start(draft.live.state, draft.dice)[1])


def act(match_id: int, player: Player, seq: int, kind: Kind, read: Callable[[], Action]) -> Draft:
    """Apply an action that was chosen at `seq`.

    `read` gives the action itself. It is called only once the action is known to be in order, so
    that a stale or out-of-turn request is told so whatever else is wrong with it.
    """
    with writing(match_id, asker=player) as draft:
        match, live = draft.match, draft.live
        seats = _seats(match, player)
        if seq != match.seq:
            raise Conflict(_("The match has moved on since you last saw it. Load it again."), "stale")
        if live.ending == Match.Ending.TIME:
            raise Conflict(_("The match is over: the clock ran out."), "not_now")
        if live.paused and kind is not Kind.FORFEIT:
            raise Conflict(_("The director has paused this match."), "paused")
        seat = live.state.to_act if live.state.to_act in seats else seats[0]
        referee.check_allowed(live.state, seat, kind)
        _apply(draft, seat, read())
    return draft


def forfeit_all(player: Player) -> None:
    """End every casual match of a player who is leaving for good. Events make their own rulings."""
    casual = selectors.unfinished_matches(player).exclude(kind=Match.Kind.EVENT)
    for match_id in casual.values_list("pk", flat=True):
        with writing(match_id) as draft:
            if not draft.live.state.over:
                _apply(draft, _seats(draft.match, player)[0], Action(Kind.FORFEIT))


def note_hint(match_id: int, player: Player) -> Match:
    """Check that `player` may have a hint now, and mark the match as having had one."""
    match = selectors.match_by_id(match_id)
    seats = _seats(match, player)
    if not match.allows_hints:
        raise Forbidden(_("Hints are only for casual matches against a bot or on one screen."), "no_hints")
    if match.to_act not in seats:
        raise Conflict(_("There is nothing for you to decide at the moment."), "not_now")
    Match.objects.filter(pk=match.pk, hinted=False).update(hinted=True)
    return match


def _apply(draft: Draft, seat: int, action: Action) -> None:
    state = draft.live.state
    if draft.match.invite:  # nobody has joined, so this is a forfeit, and it only withdraws the invitation
        draft.add([ev.MatchOver(None, state.score, Match.Ending.VOID.value)])
    else:
        draft.add(referee.act(state, seat, action, draft.dice)[1])


def _could_be_rated_casually(draft: Draft) -> bool:
    accounts = all(player and not (player.is_bot or player.is_guest) for player in draft.match.players)
    return draft.match.kind == Match.Kind.CASUAL and draft.live.terms.rated and accounts


def _seats(match: Match, player: Player) -> list[int]:
    seats = match.seats_of(player)
    if not seats:
        raise Forbidden(_("You are not playing in this match."))
    return seats
