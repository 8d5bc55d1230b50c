"""A club's rated results as rows, with the columns that the organiser chooses."""

from collections.abc import Iterator, Sequence
from datetime import date

from django.contrib.auth.models import AnonymousUser
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from players.models import Player, User
from tournaments.brackets.models import Board, Pairing
from tournaments.brackets.services.teams.undoing import rating_key
from tournaments.clubs.models import Club
from tournaments.core.refusals import Forbidden, invalid
from tournaments.ratings.club_history import Played, club_history
from tournaments.rosters.history.cells import reads_back
from tournaments.rosters.history.columns import HEADINGS
from tournaments.rosters.history.people import Register
from tournaments.rosters.matching import name_key

USUAL = ("date", "winner", "loser", "length", "score", "event")
PRIVATE = ("winner_number", "loser_number")
LABELS = {
    "date": gettext_lazy("Date"),
    "winner": gettext_lazy("Winner"),
    "loser": gettext_lazy("Loser"),
    "length": gettext_lazy("Length"),
    "score": gettext_lazy("Score"),
    "event": gettext_lazy("Event"),
    "winner_points": gettext_lazy("Winner’s points"),
    "loser_points": gettext_lazy("Loser’s points"),
    "winner_number": gettext_lazy("Winner’s federation number"),
    "loser_number": gettext_lazy("Loser’s federation number"),
    "winner_username": gettext_lazy("Winner’s username"),
    "loser_username": gettext_lazy("Loser’s username"),
    "winner_start": gettext_lazy("Winner’s starting rating"),
    "loser_start": gettext_lazy("Loser’s starting rating"),
    "credit": gettext_lazy("The winner’s share of the usual gain"),
}


class Export:
    def __init__(
        self,
        viewer: User | AnonymousUser,
        club: Club,
        columns: Sequence[str] = (),
        since: date | None = None,
        until: date | None = None,
    ) -> None:
        """With no columns chosen, it has all that another club needs to arrive at the same ratings."""
        if unknown := [name for name in columns if name not in HEADINGS]:
            detail = _("There is no column “%(name)s”. Choose from: %(names)s.")
            raise invalid("columns", detail % {"name": unknown[0][:40], "names": ", ".join(HEADINGS)})
        if set(columns) & set(PRIVATE) and not club.is_directed_by(viewer):
            raise Forbidden(_("Only a director of the club can see federation numbers."))
        self.club, self.results = club, list(club_history(club.pk, since, until))
        self.players = Player.objects.in_bulk(
            {pk for each in self.results for pk in (each.winner, each.loser)}
        )
        self.members = {member.player_id: member for member in club.members.all()}
        self.columns = list(dict.fromkeys(columns)) or [*USUAL, *self._needed()]

    @property
    def heading(self) -> list[str]:
        return [HEADINGS[name] for name in self.columns]

    def rows(self) -> Iterator[list[object]]:
        people = {side: {pk: self._person(side, pk) for pk in self.players} for side in ("winner", "loser")}
        pairings = Pairing.objects.filter(tournament__club=self.club, score0__isnull=False)
        boards = Board.objects.filter(pairing__tournament__club=self.club, score0__isnull=False)
        columns = ("score0", "score1", "winner", "entry0")
        scores = {f"pairing:{each.pk}": _score(each) for each in pairings.only(*columns)}
        scores |= {rating_key(each): _score(each) for each in boards.only(*columns)}
        for played in self.results:
            cells = _match(played, played.score or scores.get(played.key, ""))
            cells |= people["winner"][played.winner] | people["loser"][played.loser]
            yield [cells[name] for name in self.columns]

    def _person(self, side: str, pk: int) -> dict[str, object]:
        player, member = self.players[pk], self.members.get(pk)
        return {
            side: player.name,
            f"{side}_username": player.username,
            f"{side}_number": member.number if member else "",
            f"{side}_start": member.starting_rating if member else None,
        }

    def _needed(self) -> Iterator[str]:
        known, players = Register(self.club, None).by_key, self.players.values()
        if any(known.get(name_key(each.name)) != [each] or not reads_back(each.name) for each in players):
            yield from ("winner_username", "loser_username")
        if any(member.starting_rating for pk, member in self.members.items() if pk in self.players):
            yield from ("winner_start", "loser_start")
        if any(played.credit != 1 for played in self.results):
            yield "credit"


def _score(decided: Pairing | Board) -> str:
    """Nothing for a match that was given up by someone who was level or ahead."""
    won, lost = (decided.score or (0, 0))[:: 1 if decided.winner_id == decided.entry0_id else -1]
    return f"{won}-{lost}" if won > lost else ""


def _match(played: Played, score: str) -> dict[str, object]:
    won, _dash, lost = score.partition("-")
    return {
        "date": played.day.isoformat(),
        "length": played.length,
        "score": score,
        "event": played.event,
        "winner_points": int(won) if score else None,
        "loser_points": int(lost) if score else None,
        "credit": played.credit,
    }
