"""A pairing's players write to each other, mute, report, and call the director."""

from typing import Any

from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _

from players.models import Player, User
from tournaments.brackets.models import Pairing
from tournaments.brackets.selectors.roles import role
from tournaments.brackets.services.locking import lock_event
from tournaments.core.refusals import Conflict, Forbidden, Invalid, Missing
from tournaments.notifications.models import Message, Mute, Notice
from tournaments.notifications.selectors.audiences import accounts_of
from tournaments.notifications.selectors.messages import require_part, thread
from tournaments.notifications.services.delivering import addressed, deliver
from tournaments.notifications.services.from_records import page_of
from tournaments.notifications.services.texts import checked_text

#: By one person in one pairing, calls included.
MOST_MESSAGES = 200
MOST_MUTED = 200


@transaction.atomic
def write(actor: User, pairing: Pairing, text: str) -> Message:
    """A director who has written here hears of the players' answers."""
    from_director = require_part(actor, pairing) and not pairing.seats_user(actor)
    text, players = checked_text(text), accounts_of(pairing.entry_ids)
    if pairing.release != Pairing.Release.PUBLISHED or len(pairing.entries) < 2:
        raise Conflict(_("That pairing does not have two players."), "not_ready")
    _check_room(actor, pairing)
    message = Message.objects.create(
        pairing=pairing, author=actor, text=text, readers=sorted(players), from_director=from_director
    )
    directors = set(
        Message.objects.filter(pairing=pairing, from_director=True).values_list("author", flat=True)
    )
    directors = {user.pk for user in User.objects.filter(pk__in=directors) if role(user, pairing.tournament)}
    deaf = (
        set()
        if from_director
        else set(Mute.objects.filter(muted=actor.pk, user__in=players).values_list("user", flat=True))
    )
    desk = reverse("admin:event_messages", args=[pairing.tournament_id, pairing.pk])
    told: dict[str, Any] = {
        "key": f"message:{message.pk}",
        "message": message,
        "tournament_id": pairing.tournament_id,
    }
    deliver(
        addressed(players - deaf - {actor.pk}, "message", path=page_of(pairing), **told)
        + addressed(directors - players - {actor.pk}, "message", path=desk, **told)
    )
    return message


def call_director(actor: User, pairing: Pairing, text: str = "") -> Message:
    """The same call again, while the first is still on the desk, is that call."""
    with lock_event(pairing.tournament_id, actor) as edit:
        pairing = edit.pairing(pairing)
        if not pairing.seats_user(actor):
            raise Forbidden(_("Only one of the two players can call the director."))
        text = checked_text(text, required=False)
        own = Message.objects.filter(pairing=pairing, author=actor, kind=Message.Kind.CALL)
        if same := own.filter(text=text, note__dismissed=False).first():
            return same
        _check_room(actor, pairing)
        note = edit.note(
            "call.said" if text else "call.made", pairing, user=actor, text=" ".join(text.split())
        )
        return Message.objects.create(
            pairing=pairing, author=actor, kind=Message.Kind.CALL, text=text, readers=[actor.pk], note=note
        )


def report(actor: User, message: Message) -> Message:
    """Brings it to the directors' attention, once."""
    with lock_event(message.pairing.tournament_id, actor) as edit:
        if actor.pk not in message.readers and message not in thread(actor, message.pairing):
            raise Missing(_("There is no such message."))
        if message.author_id == actor.pk or message.kind != Message.Kind.MESSAGE:
            raise Conflict(_("You can report only a message that someone else wrote."), "own_message")
        if Message.objects.filter(pk=message.pk, note=None).exists():
            message.note = edit.note("call.reported", message.pairing, user=actor, author=message.author)
            message.save(update_fields=["note"])
        return message


@transaction.atomic
def mute(actor: User, player: Player) -> None:
    """In every pairing. They are not told, and the directors can still read what they write."""
    if player.user_id is None or player.user_id == actor.pk:
        raise Invalid(_("You can mute only another account."))
    Mute.objects.get_or_create(user=actor, muted=player.user_id)
    if actor.mutes.count() > MOST_MUTED:
        raise Conflict(_("You can mute at most %(most)s people.") % {"most": MOST_MUTED}, "too_many")
    Notice.objects.filter(user=actor, message__author=player.user_id, message__from_director=False).delete()


def unmute(actor: User, player: Player) -> None:
    actor.mutes.filter(muted=player.user_id or 0).delete()


def _check_room(actor: User, pairing: Pairing) -> None:
    if Message.objects.filter(pairing=pairing, author=actor).count() >= MOST_MESSAGES:
        raise Conflict(
            _("You can write at most %(most)s messages about one match.") % {"most": MOST_MESSAGES},
            "too_many",
        )
