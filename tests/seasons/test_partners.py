from tests.clubs.club import Club
from tournaments.brackets.services.entries import joining
from tournaments.brackets.services.entries.joining import Entrant
from tournaments.seasons import services
from tournaments.seasons.selectors import table


def test_someone_who_was_in_two_pairs_of_an_event_attended_it_once(db):
    club = Club()
    given = {"name": "One", "slug": "one", "club": club.row, "points": {"attend": 1}}
    season = services.create(club.director, given)
    event = club.event(start=False, sides="pair", season=season)
    for names in (("A", "B"), ("C", "D"), ("Jon", "E"), ("John", "F")):
        joining.enter(event.owner, event.tournament, Entrant(members=[Entrant(name=each) for each in names]))
    event.start()
    for winner in ("A & B", "C & D", "A & B"):
        event.win(winner)
    assert club.merge(club["Jon"], club["John"]).status_code == 201
    assert [row.points for row in table(season)] == [1] * 7
