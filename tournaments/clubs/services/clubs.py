"""Founding a club, changing it, and who directs it."""

from django.db import IntegrityError, transaction
from django.db.models import F
from django.utils.translation import gettext as _

from players.models import User
from players.names import tidy_name
from tournaments.clubs.models import Club
from tournaments.clubs.services.checks import check_fields, require_director
from tournaments.core.refusals import Conflict, Forbidden, invalid

MAX_DIRECTORS = 50


def require_organiser(actor: User) -> None:
    if not actor.may_organise:
        raise Forbidden(_("Only an organiser can found a club."))


@transaction.atomic
def create(actor: User, name: str, slug: str, description: str = "") -> Club:
    require_organiser(actor)
    club = _saved(Club(name=name, slug=slug, description=description))
    club.directors.add(actor)
    return club


@transaction.atomic
def update(actor: User, club: Club, name: str | None = None, description: str | None = None) -> Club:
    """Its events' pages carry its name, so their revisions go up."""
    require_director(actor, club)
    if name not in (None, club.name):
        club.events.update(revision=F("revision") + 1)
    club.name = club.name if name is None else name
    club.description = club.description if description is None else description
    return _saved(club)


@transaction.atomic
def add_director(actor: User, club: Club, user: User | None) -> None:
    _lock(actor, club)
    if user is None or not user.may_organise:
        detail = _(
            "A director needs an organiser's account. They can ask for one on their account's Clubs page."
        )
        raise invalid("username", detail)
    if club.directors.count() >= MAX_DIRECTORS:
        raise Conflict(_("A club has at most %(most)s directors.") % {"most": MAX_DIRECTORS})
    club.directors.add(user)


@transaction.atomic
def remove_director(actor: User, club: Club, user: User | None) -> None:
    """The events and festivals that they made stay with the club, and pass to another director."""
    _lock(actor, club)
    if user is None or not club.directors.filter(pk=user.pk).exists():
        raise Conflict(_("That is not a director of this club."))
    heir = club.directors.exclude(pk=user.pk).order_by("pk").first()
    if heir is None:
        raise Conflict(_("A club needs a director. Add another first."), "last_director")
    club.directors.remove(user)
    club.events.filter(owner=user).update(owner=heir)
    club.festivals.filter(owner=user).update(owner=heir)


def _lock(actor: User, club: Club) -> None:
    Club.objects.select_for_update(no_key=True).get(pk=club.pk)
    require_director(actor, club)


def _saved(club: Club) -> Club:
    club.name = tidy_name(club.name)
    check_fields(club)
    taken = invalid("slug", _("Another club has that slug."))
    if Club.objects.filter(slug__iexact=club.slug).exclude(pk=club.pk).exists():
        raise taken
    try:
        with transaction.atomic():
            club.save()
    except IntegrityError:
        raise taken from None
    return club
