"""How matches come to be: drawn in an event, as a challenge, by invitation, or from a file."""

import hmac
import secrets
from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from engine.bots.levels import offered
from engine.rules import events as ev
from engine.rules.dice import SECRET_BYTES
from players.models import Player
from players.selectors import find_player
from tournaments.core.refusals import Conflict, Forbidden, Invalid
from tournaments.matches import selectors
from tournaments.matches.hosting.codec import to_snapshot
from tournaments.matches.hosting.events import Joined, Ready
from tournaments.matches.hosting.instants import from_ms, to_ms
from tournaments.matches.hosting.live_state import new_live_state
from tournaments.matches.models import Match
from tournaments.matches.services import uptime
from tournaments.matches.services.challenge_mail import tell_of_challenge
from tournaments.matches.services.log import Draft, writing
from tournaments.matches.services.news import tell_players
from tournaments.matches.services.playing import take_seats
from tournaments.matches.services.pruning import KEPT_FOR
from tournaments.matches.terms import Terms

BY_LINK = "@link"
ONE_SCREEN = "@screen"


@transaction.atomic
def create_match(
    terms: Terms,
    players: tuple[Player, Player | None],
    kind: str,
    channel: str = "",
    lateness: bool = False,
    patience: timedelta | None = None,
    event: str = "",
    round: str = "",
    pace: int = 0,
) -> Match:
    """A match that waits for its seats. Without a second player, it gets an invitation code."""
    draft = _new_draft(
        replace(terms, one_delay=True),
        players,
        kind=kind,
        secret=secrets.token_hex(SECRET_BYTES),
        invite="" if players[1] else secrets.token_urlsafe(12),
        channel=channel,
        lateness=lateness,
        patience=None if patience is None else int(patience.total_seconds()),
        event=event[:200],
        round=round[:200],
        pace=pace,
        nudge_at=timezone.now() if kind == Match.Kind.CASUAL and players[1] and players[1].user_id else None,
    )
    take_seats(
        draft, [Ready(seat, bot=True) for seat, player in enumerate(players) if player and player.is_bot]
    )
    draft.save()
    tell_players(draft.match)
    return draft.match


@transaction.atomic
def challenge(player: Player, opponent: str, terms: Terms) -> Match:
    """A casual match against a username, `BY_LINK` or `ONE_SCREEN`. The challenger has seat 0."""
    if opponent == BY_LINK:
        return create_match(terms, (player, None), Match.Kind.CASUAL.value)
    if opponent == ONE_SCREEN:
        return create_match(terms, (player, player), Match.Kind.SCREEN.value)
    other = _challenged(player, opponent, terms)
    match = create_match(terms, (player, other), Match.Kind.CASUAL.value)
    tell_of_challenge(match, player, other)
    return match


@transaction.atomic
def rematch(match_id: int, player: Player) -> Match:
    """The same players on the same terms. Both may ask, in either order, and they get the same match."""
    last = selectors.match_by_id(match_id, lock=True)
    if not last.seats_of(player):
        raise Forbidden(_("You did not play in this match."))
    if last.status != Match.Status.FINISHED or last.kind not in (Match.Kind.CASUAL, Match.Kind.SCREEN):
        raise Conflict(_("Only a casual match that is over can be played again."), "not_now")
    while following := Match.objects.filter(rematch_of=last).values_list("pk", flat=True).first():
        last = selectors.match_by_id(following, lock=True)
        if last.status != Match.Status.FINISHED:
            return last
    other = last.players[1 - last.seats_of(player)[0]]
    opponent = BY_LINK if other is None else ONE_SCREEN if other == player else other.username
    match = challenge(player, opponent, Terms.from_json(last.terms))
    match.rematch_of = last
    match.save(update_fields=["rematch_of"])
    return match


def join(match_id: int, player: Player, invite: str) -> Draft:
    with writing(match_id) as draft:
        match = draft.match
        if not match.invite:
            raise Conflict(_("That match has no open seat."), "no_open_seat")
        if not hmac.compare_digest(invite.encode(), match.invite.encode()):
            raise Forbidden(_("That invitation is not for this match."))
        if match.seats_of(player):
            raise Conflict(_("You are already in this match. Send the link to a friend."), "already_seated")
        draft.columns |= {"player1": player, "invite": ""}
        if player.is_guest:
            draft.columns["prune_at"] = timezone.now() + KEPT_FOR
        draft.add([Joined(1)])
    return draft


@transaction.atomic
def store_imported(
    terms: Terms, players: tuple[Player, Player], events: Sequence[ev.Event], event: str = "", round: str = ""
) -> Match:
    """A match that was played elsewhere. It is stored as finished, without a winner if its log breaks off."""
    draft = _new_draft(terms, players, kind=Match.Kind.IMPORTED.value, event=event[:200], round=round[:200])
    draft.add([Ready(0), Ready(1), *events])
    if not draft.live.state.over:
        draft.add([ev.MatchOver(None, draft.live.state.score)])
    draft.save()
    return draft.match


def _new_draft(terms: Terms, players: tuple[Player, Player | None], **columns: object) -> Draft:
    now = to_ms(timezone.now())
    created = from_ms(now)
    match = Match(
        player0=players[0],
        player1=players[1],
        terms=terms.to_json(),
        snapshot=to_snapshot(new_live_state(terms, now)),
        **uptime.allowed_for(now),
        prune_at=created + KEPT_FOR if any(player and player.is_guest for player in players) else None,
        created_at=created,
        changed_at=created,
        **columns,
    )
    draft = Draft(match, now)
    match.deadline = draft.deadline
    match.save()
    return draft


def _challenged(player: Player, username: str, terms: Terms) -> Player:
    other = find_player(username)
    if other is None:
        reason = _("There is no player with that username.")
    elif other == player:
        reason = _("You cannot challenge yourself.")
    elif other.is_bot and not offered(other.bot_level, terms.rules):
        reason = _("%(bot)s is not offered for these rules on this site.") % {"bot": other}
    elif not other.is_bot and not (other.user and other.user.is_active):
        reason = _("That player has no account, and only plays at real boards.")
    else:
        return other
    raise Invalid(reason, fields={"opponent": [reason]})
