"""A blunder to drill, and a file that waits for the director."""

from tests.analysis.analysed import analysed
from tournaments.brackets.models import Tournament
from tournaments.matches.models import Match
from tournaments.uploads import services
from tournaments.uploads.models import Upload


def extend(world):
    decisions = analysed(Match.objects.get(pk=world.names["imported"]))["decisions"]
    worst = max((each for each in decisions if each["seat"] == 0), key=lambda each: each["loss"])
    club = Tournament.objects.get(slug="club")
    services.receive(world.organiser, club, [("stray.mat", world.mat.replace(b"opponent", b"somebody"))])
    services.read_waiting(club.pk)
    world.names |= {"blunder": worst["seq"], "best": worst["best"], "upload": Upload.objects.get().pk}
