from players.models import Player
from players.services import create_unregistered
from tests.players.factories import make_organiser, make_user
from tournaments.clubs.services import claims, clubs, enrolling, members, merges, organisers
from tournaments.rosters.history import importing, uploads
from tournaments.rosters.history.reading import read_history

HISTORY = "Date,Winner,Loser,Length\n2025-03-04,Jon Smith,Ann Lee,5\n2025-03-11,John Smith,Ann Lee,5"
DETAILS = {"note": "private-note", "number": "private-number", "phone": "private-phone"}


def extend(world):
    organiser = world.organiser
    club = clubs.create(organiser, "Anchor", "anchor")
    clubs.add_director(organiser, club, second := make_organiser("second-director"))
    make_organiser("third-director")
    source = importing.apply(organiser, club, read_history(HISTORY))[1]
    jon, john = (
        Player.objects.get(name=name, memberships__club=club) for name in ("Jon Smith", "John Smith")
    )
    members.update(organiser, members.member_of(club, jon), email="jon@club-private.example", **DETAILS)
    members.add(organiser, club, world.player.player)
    twin = members.add(organiser, club, name="The Player").player
    event = world.event("anchor-night", 0, 0, start=False, club=club)
    event.enter("Visitor")
    world.club_secrets = ["club-private.example", *DETAILS.values(), claims.make_link(organiser, jon).secret]
    world.names |= {
        "anchor": club.pk,
        "director": second.pk,
        "jon": jon.username,
        "jon.id": jon.pk,
        "john": john.username,
        "john.id": john.pk,
        "foreign": enrolling.create_records(["Jo Smith"], None, world.users["rival"].pk)[0].username,
        "unkept": create_unregistered("Nobody's").username,
        "import": source.pk,
        "past": source.results.first().pk,
        "history-upload": uploads.keep(organiser, club, HISTORY.replace("2025", "2024")).pk,
        "merge": merges.merge(organiser, twin, world.player.player).pk,
        "claim": claims.claim(world.player, john).pk,
        "claim-link": claims.make_link(organiser, john).secret,
        "asked": organisers.ask(make_user("hopeful")).pk,
        "history": HISTORY.replace("2025", "2023").replace("\n", "\\n"),
    }
