from tests.players.factories import make_user
from tournaments.brackets.models import Tournament
from tournaments.brackets.services.entries import admission, bans
from tournaments.clubs.models import Club


def extend(world):
    club = Club.objects.create(name="Strict club", slug="strict")
    club.directors.add(world.organiser)
    world.names["strict"] = club.pk
    invited, banned = make_user("invited").player, make_user("banned").player
    admission.invite(world.organiser, Tournament.objects.get(slug="open"), invited)
    world.names["ban"] = bans.ban(
        world.organiser, banned, club, reason="Noted at organiser@private.example"
    ).pk
