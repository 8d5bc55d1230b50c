from players.models import User
from tests.public.pages import words
from tournaments.brackets.models import Tournament
from tournaments.clubs.selectors.duplicates import likely_duplicates
from tournaments.server.operations import demo


def test_the_demo_has_a_club_with_a_season_and_makes_it_once(db, client):
    assert "Club:      /clubs/example-club/" in demo.set_up("/")
    events = Tournament.objects.count()
    demo.set_up("/")
    assert Tournament.objects.count() == events
    page = words(client.get("/clubs/example-club/"))
    assert all(part in page for part in ("Club night 5", "Club championship", "Past winners", "Club ratings"))
    assert len(client.get("/api/v1/seasons/club-championship/standings/").json()["results"]) >= 8
    assert len(likely_duplicates(User.objects.get(username="organiser"))) == 1
