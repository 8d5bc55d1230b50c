"""Previewing a roster against an event, and entering all of it or none."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from django.db.models import Q
from django.utils.translation import gettext as _

from players.models import SIDES, Player, SideMember, User
from tournaments.brackets.models import Entry, Sides, Tournament
from tournaments.brackets.selectors.roles import Role, role
from tournaments.brackets.services.entries import joining
from tournaments.brackets.services.entries.joining import Entrant
from tournaments.brackets.services.entries.sides import check_kind
from tournaments.brackets.services.locking import lock_event, require
from tournaments.clubs.selectors.members import circle
from tournaments.core.refusals import Conflict, Invalid
from tournaments.rosters.limits import refuse_rows
from tournaments.rosters.lines import Line, Roster
from tournaments.rosters.matching import Directory, Known, Status, Verdict, match_lines
from tournaments.rosters.tables.rows import clean

#: By row: a username, or `matching.AS_NEW`, `LEAVE_OUT` or `KEEP`.
Choices = Mapping[int, str]


@dataclass(frozen=True)
class Preview:
    verdicts: Sequence[Verdict]
    roster: Roster

    @property
    def counts(self) -> dict[str, int]:
        found = Counter(verdict.status for verdict in self.verdicts)
        return {status.value: found[status] for status in Status}

    @property
    def entering(self) -> list[Verdict]:
        return [verdict for verdict in self.verdicts if verdict.enters]


def preview(actor: User, tournament: Tournament, roster: Roster, choices: Choices | None = None) -> Preview:
    require(role(actor, tournament), Role.OWNER)
    check_kind(tournament, has_members=False)
    choices = choices or {}
    if strays := set(choices) - {line.row for line in roster.lines} - {each.row for each in roster.left_out}:
        raise Invalid(
            _("There is a choice for row %(row)d, but no player on that row.") % {"row": min(strays)}
        )
    entered = set(tournament.entries.values_list("player", flat=True))
    directory = _directory(actor, tournament, roster.lines, choices)
    return Preview(match_lines(roster.lines, directory, entered, choices), roster)


def apply(
    actor: User,
    tournament: Tournament,
    roster: Roster,
    choices: Choices | None = None,
    undo: Collection[int] = (),
) -> tuple[Preview, list[Entry]]:
    """Duplicates are left out, so the same list can safely be sent twice."""
    with lock_event(tournament.pk, actor, Role.OWNER):
        plan = preview(actor, tournament, roster, choices)
        if unclear := [verdict for verdict in plan.verdicts if verdict.status is Status.UNCLEAR]:
            raise refuse_rows(
                [
                    _("Row %(row)d: %(reason)s") % {"row": each.line.row, "reason": each.reason}
                    for each in unclear
                ]
            )
        entrants = _entrants(plan.entering)
        return plan, joining.enter_many(actor, tournament, entrants, undo) if entrants else []


class WhoIsIt(Conflict):
    """A typed name needs the director's choice: one of `candidates`, or someone new."""

    def __init__(self, detail: str, candidates: Sequence[Known]) -> None:
        super().__init__(detail)
        self.candidates = candidates


def identify(actor: User, typed: str, tournament: Tournament | None = None) -> Entrant:
    """One typed name or username, matched as a roster's line would be. With an @ it must be a username."""
    typed = clean(typed)
    lines = [Line(1, "", typed[1:]) if typed.startswith("@") else Line(1, typed)]
    tournament = tournament or Tournament(owner=actor)
    [verdict] = match_lines(lines, _directory(actor, tournament, lines, {}), (), {})
    is_offer = tournament.club_id and verdict.status is Status.NEW and verdict.candidates
    if verdict.status is Status.UNCLEAR or is_offer:
        raise WhoIsIt(_question(tournament, verdict), verdict.candidates)
    return _entrants([verdict])[0]


def _question(tournament: Tournament, verdict: Verdict) -> str:
    """Pairs and teams cannot be entered from a list, so it is no advice for them."""
    if tournament.sides == Sides.SINGLE:
        return " ".join([verdict.reason, _("Type @ and the username, or use “Paste or upload a list”.")])
    if not verdict.candidates:
        return verdict.reason
    choices = ", ".join(f"{each.name} (@{each.username})" for each in verdict.candidates)
    return _("That could be %(choices)s. Type @ and the username.") % {"choices": choices}


def _directory(actor: User, tournament: Tournament, lines: Sequence[Line], choices: Choices) -> Directory:
    """Neither database folds accents alike, so names are compared here."""
    people = Player.objects.filter(bot_level="").exclude(SIDES).order_by("pk")
    people = people.exclude(username__startswith="guest-").exclude(username__startswith="closed-")
    merged = people.exclude(merged_into=None).values_list(
        "username", "name", *(f"merged_into__{field}" for field in Known._fields)
    )

    def regulars(among: set[int]) -> set[int]:
        if tournament.club:
            own = circle(tournament.club, tournament.owner_id)
        else:
            organisers = [pk for pk in (actor.pk, tournament.owner_id) if pk]
            entered = Entry.objects.filter(tournament__owner__in=organisers, player__in=among).values(
                "player"
            )
            in_sides = SideMember.objects.filter(side__entries__tournament__owner__in=organisers).values(
                "person"
            )
            own = Player.objects.filter(
                Q(pk__in=entered) | Q(pk__in=in_sides) | Q(custody__club__directors__in=organisers)
            )
        return set(own.filter(pk__in=among).values_list("pk", flat=True))

    return Directory(
        map(Known._make, people.filter(merged_into=None).values_list(*Known._fields).iterator()),
        lines,
        choices,
        regulars,
        ((username, name, Known._make(rest)) for username, name, *rest in merged),
        assumes_accounts=tournament.club is None,
    )


def _entrants(verdicts: Sequence[Verdict]) -> list[Entrant]:
    players = Player.objects.in_bulk([verdict.player.id for verdict in verdicts if verdict.player])
    return [
        Entrant(player=players[verdict.player.id], seed=verdict.line.seed)
        if verdict.player
        else Entrant(name=verdict.line.name or verdict.line.username, seed=verdict.line.seed, is_new=True)
        for verdict in verdicts
    ]
