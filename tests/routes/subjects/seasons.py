from tournaments.clubs.models import Club
from tournaments.seasons import services


def extend(world):
    club = Club.objects.create(name="League club", slug="league-club")
    club.directors.add(world.organiser)
    world.names["league-club"] = club.pk
    for slug in ("old", "new", "empty"):
        made = services.create(world.organiser, {"name": slug, "slug": slug, "club": club})
        world.names[f"season.{slug}"] = made.pk
    old, new, _ = club.seasons.order_by("pk")
    stage = {"format": "round_robin", "scoring": {"win": 1, "lower_pr": 1}}
    world.names["scored"] = world.event("division", 0, 0, stage, season=old, division=1).win("opponent").pk
    world.event("upper", 0, 0, start=False, season=new, division=1)
    lower = world.event("lower", 0, 0, start=False, season=new, division=2)
    world.names["climber"] = lower.enter("Climber").pk
