import re

import pytest
from django.db import transaction

from tests.clubs.club import HEADER, Club
from tests.desk.visitor import Visitor
from tournaments.desk.club_admin import ClubAdmin, PeopleAdmin
from tournaments.rosters.history import uploads

INPUTS = "row other name description note number email phone starting_rating text length sheet who-Cy player"


@pytest.mark.parametrize("junk", ["", "9" * 30, "-é" * 300])
def test_junk_in_any_input_of_a_clubs_pages_is_no_server_error(db, junk):
    club = Club()
    club.bring_in("2025-03-04,Ann,Bo,7")
    upload = uploads.keep(club.director, club.row, f"{HEADER}2025-03-05,Cy,Bo,7")
    ids = {"club": club.row.pk, "player": club["Ann"].pk, "into": club["Bo"].pk, "upload": upload.pk}
    event = f"/admin/brackets/tournament/{club.event(start=False).tournament.pk}/players/"
    buttons = {event: ["add", "add_new"], f"{event}arrivals/": ["arrive"]}
    for home, admin in (("club", ClubAdmin), ("custody", PeopleAdmin)):
        for route, page, _ in admin.pages:
            path = re.sub(r"<int:(\w+)>", lambda found: str(ids[found[1]]), f"/admin/clubs/{home}/{route}")
            buttons[path] = [name[3:] for name in dir(page) if name.startswith("do_")]
    client, data = Visitor(club.director).client, dict.fromkeys(INPUTS.split(), junk)
    for path, names in buttons.items():
        assert client.get(path, {"q": junk, "page": junk}).status_code in (200, 405), path
        for name in names:
            with transaction.atomic():
                assert client.post(path, data | {"do": name}, follow=True).status_code in (200, 404), name
                transaction.set_rollback(True)
