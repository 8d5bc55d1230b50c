"""Who hears of each kind of audit record, and as what. Nobody is told of what they did themselves."""

from django.urls import reverse

from players.models import Player, SideMember
from tournaments.brackets.audit.reading import Params, people_in
from tournaments.brackets.models import AuditRecord, Pairing, Tournament
from tournaments.brackets.models.pairings import PairingQuerySet
from tournaments.brackets.services.phrases import parameter
from tournaments.notifications.models import Broadcast
from tournaments.notifications.selectors import audiences
from tournaments.notifications.services.delivering import Draft, addressed

#: The two players hear of these as they are.
_OF_A_PAIRING = frozenset({
    "result", "correct", "correct.annulled", "report", "report.rejected", "penalty", "add_time",
    "void.result", "void.under_way", "void.called", "void.replay", "switch.hosted", "switch.board",
    "pause", "resume", "deadline.match", "deadline.match_cleared",
    "time.proposed", "time.agreed", "time.claimed",
})  # fmt: skip
_OF_A_BOARD = frozenset({
    "line_up.wanted", "line_up.both", "board.table", "board.hosted", "board.result", "board.corrected",
    "board.annulled",
})  # fmt: skip
_OF_A_ROUND = ("deadline.round", "deadline.round_cleared")
#: The parameter that names who is concerned, and the kind of notice that they get.
_OF_PEOPLE = {
    "enter": {"entries": "entry.made"},
    "late_entry": {"entries": "entry.made"},
    "rejoin": {"entry": "entry.made"},
    "substitute": {"entry": "entry.made", "before": "entry.replaced"},
    "admit.by_hand": {"entry": "entry.admitted"},
    "admit.in_turn": {"entry": "entry.admitted"},
    "withdraw": {"entry": "entry.withdrawn"},
    "withdraw.absent": {"entries": "entry.absent"},
    "withdraw.unplayed": {"entries": "entry.unplayed"},
    "disqualify": {"entry": "entry.disqualified"},
    "disqualify.undone": {"entry": "entry.restored"},
    "application.approved": {"entry": "entry.approved"},
    "application.declined": {"entry": "entry.declined"},
    "invitation": {"user": "entry.invited"},
    "assistant.added": {"user": "desk.assistant"},
    "hand_over": {"user": "desk.organiser"},
}
#: These follow from an act without being what was asked for.
_WHOEVER_ACTED = ("entry.absent", "board.table", "board.hosted")
_OF_EVERYONE = {
    "start": "event.started",
    "start.failed": "event.delayed",
    "reopen": "event.delayed",
    "finish": "event.finished",
    "close": "event.finished",
    "pause.all": "event.paused",
    "resume.all": "event.resumed",
}


def page_of(pairing: Pairing) -> str:
    return reverse("notifications:pairing", args=[pairing.pk])


def desk_of(event: Tournament) -> str:
    return reverse("admin:event_desk", args=[event.pk])


def notices_of(record: AuditRecord) -> list[Draft]:
    """What is for the whole event is stored as a broadcast instead."""
    what, event, pairing = record.what, record.tournament, record.pairing
    if what in _OF_EVERYONE:
        key, path = f"record:{record.pk}", event.get_absolute_url()
        Broadcast.objects.create(kind=_OF_EVERYONE[what], key=key, path=path, tournament=event)
    elif what in _OF_A_PAIRING and pairing:
        path = event.get_absolute_url() if what.startswith(("report", "result")) else page_of(pairing)
        return _to(_accounts_in(record.params["match"]), record, what, record.params, path)
    elif what in _OF_A_ROUND and pairing:
        seats = same_round(pairing).values_list("entry0", "entry1")
        users = audiences.accounts_of(entry for pair in seats for entry in pair)
        return _to(users, record, what, record.params, event.get_absolute_url())
    elif what in _OF_A_BOARD and pairing:
        match = record.params.get("match_id")
        path = f"/matches/{match}/" if match else reverse("public:boards", args=[pairing.pk])
        return _to(_concerned_with_board(record, pairing), record, what, record.params, path)
    elif what == "application.made":
        path = reverse("admin:event_players", args=[event.pk])
        return _to(audiences.organisers_of(event), record, "desk.application", record.params, path)
    return [
        notice for name, kind in _OF_PEOPLE.get(what, {}).items() for notice in _to_named(record, name, kind)
    ]


def same_round(pairing: Pairing) -> PairingQuerySet:
    return Pairing.objects.open().filter(stage=pairing.stage_id, section=pairing.section, round=pairing.round)


def _concerned_with_board(record: AuditRecord, pairing: Pairing) -> set[int]:
    """The captains are asked for their line-ups. Otherwise it is the people whom the record names."""
    if record.what != "line_up.wanted":
        return _accounts_in([value for name, value in record.params.items() if name != "match"])
    captains = SideMember.objects.filter(side__entries__in=pairing.entries, is_captain=True)
    return {user for user in captains.values_list("person__user", flat=True) if user is not None}


def _to_named(record: AuditRecord, name: str, kind: str) -> list[Draft]:
    event, params = record.tournament, {}
    if kind == "entry.made":
        if record.actor is None or not record.actor.is_active:
            return []
        params = {"by": parameter(record.actor)}
    elif kind == "entry.replaced":
        params = {"entry": record.params["entry"]}
    path = desk_of(event) if kind.startswith("desk.") else event.get_absolute_url()
    return _to(_accounts_in(record.params.get(name)), record, kind, params, path)


def _accounts_in(value: object) -> set[int]:
    """By the players named, and not by their entries, which may have changed hands since."""
    ids = {person["player"] for person in people_in(value)}
    own = Player.objects.filter(pk__in=ids).values_list("user", flat=True)
    members = SideMember.objects.filter(side__in=ids).values_list("person__user", flat=True)
    return {user for user in (*own, *members) if user is not None}


def _to(users: set[int], record: AuditRecord, kind: str, params: Params, path: str) -> list[Draft]:
    others = users - {record.actor_id} if kind not in _WHOEVER_ACTED else users
    return addressed(others, kind, params, key=f"record:{record.pk}", path=path, tournament=record.tournament)
