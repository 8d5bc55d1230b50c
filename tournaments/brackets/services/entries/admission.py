"""Who may enter. Bans and the rule on programs bind everyone; the rest, those who enter themselves."""

from collections.abc import Collection

from django.db.models import Q
from django.utils.translation import gettext as _

from players.models import Player, User
from tournaments.brackets.models import Ban, Invitation, Tournament
from tournaments.brackets.selectors.roles import Role
from tournaments.brackets.services.locking import Edit, lock_event
from tournaments.clubs.selectors import is_member
from tournaments.core.refusals import Conflict, Forbidden, Missing, invalid
from tournaments.formats.settings import MAX_FIELD
from tournaments.ratings.selectors import ratings_of

Admission = Tournament.Admission


def check_settings(tournament: Tournament) -> None:
    if tournament.admission == Admission.MEMBERS and tournament.club_id is None:
        raise invalid("admission", _("Choose the club whose members may enter."))
    if tournament.max_rating is not None and (tournament.min_rating or 0) > tournament.max_rating:
        raise invalid("max_rating", _("The highest rating cannot be below the lowest."))


def check_allowed(tournament: Tournament, players: Collection[Player]) -> None:
    players = [person for player in players for person in player.people]
    for player in players:
        if player.is_engine and not tournament.engines:
            detail = _("%(player)s is a program, and this event does not admit programs.")
            raise Forbidden(detail % {"player": player}, "no_engines")
    bans = Ban.objects.in_force().filter(Q(club=None) | Q(club=tournament.club_id), player__in=players)
    if ban := bans.select_related("player", "club").first():
        detail = (
            _("%(player)s is banned from the events of %(club)s.")
            if ban.club
            else _("%(player)s is banned from this site's events.")
        )
        raise Forbidden(detail % {"player": ban.player, "club": ban.club}, "banned")


def must_apply(edit: Edit, player: Player) -> bool:
    """Whether a director has yet to approve. Refuses a player whom the event is not for."""
    tournament = edit.tournament
    if edit.role is Role.OWNER or tournament.invitations.filter(player__in=player.people).exists():
        return False
    if player.is_side:
        return True in [must_apply(edit, person) for person in player.people]  # any of them may be refused
    if tournament.admission == Admission.INVITATION:
        raise Forbidden(_("This event is by invitation. Ask its director for one."), "not_invited")
    if tournament.admission == Admission.MEMBERS and not (
        tournament.club and is_member(tournament.club, player)
    ):
        detail = _("This event is for the members of %(club)s. Ask its director.")
        raise Forbidden(detail % {"club": tournament.club}, "not_a_member")
    _check_rating(tournament, round(ratings_of([player.pk])[player.pk]))
    return tournament.admission == Admission.APPROVAL


def invite(actor: User, tournament: Tournament, player: Player) -> Invitation:
    with lock_event(tournament.pk, actor, Role.OWNER) as edit:
        if edit.tournament.status != Tournament.Status.OPEN:
            raise Conflict(_("The event has already started."), "started")
        if player.user is None or player.is_guest:
            raise invalid("player", _("Only someone with an account can be invited."))
        check_allowed(edit.tournament, [player])
        if edit.tournament.invitations.count() >= MAX_FIELD:
            raise Conflict(_("An event has at most %(most)s invitations.") % {"most": MAX_FIELD}, "full")
        invitation, is_new = Invitation.objects.get_or_create(tournament=tournament, player=player)
        if is_new:
            edit.log("invitation", user=player.user)
        return invitation


def uninvite(actor: User, tournament: Tournament, player: Player | None) -> None:
    """An entry that they have made stands."""
    with lock_event(tournament.pk, actor, Role.OWNER) as edit:
        if player is None or not tournament.invitations.filter(player=player).delete()[0]:
            raise Missing(_("That player has no invitation."))
        edit.log("invitation.withdrawn", user=player.user or "–")


def _check_rating(tournament: Tournament, rating: int) -> None:
    figures = {"rating": rating, "lowest": tournament.min_rating, "highest": tournament.max_rating}
    if tournament.min_rating is not None and rating < tournament.min_rating:
        raise Forbidden(
            _("This event is for ratings from %(lowest)s, and yours is %(rating)s.") % figures, "rating"
        )
    if tournament.max_rating is not None and rating > tournament.max_rating:
        raise Forbidden(
            _("This event is for ratings up to %(highest)s, and yours is %(rating)s.") % figures, "rating"
        )
