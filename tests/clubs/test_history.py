import csv
import io
from datetime import date, timedelta

import pytest
import time_machine
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from players.models import Player
from tests.clubs.club import HEADER, Club
from tests.desk.visitor import Visitor
from tests.players.factories import api_as, make_player
from tournaments.ratings.models import Rating, Result
from tournaments.ratings.services import replay_all
from tournaments.rosters.history import uploads
from tournaments.rosters.models import HistoryUpload

pytestmark = pytest.mark.django_db

ONE = "2025-03-04,Ann,Bo,7\n"


@pytest.fixture
def club():
    return Club()


def long_history(count):
    return "".join(
        f"{date(2020, 1, 1) + timedelta(n // 9)},Player {n % 7},Rival {n % 11},5\n" for n in range(count)
    )


def test_history_moves_that_clubs_ratings_alone(club):
    ann, other = make_player("ann", name="Ann"), Club()
    for each in (club, other):
        each.event(ann, start=False)
    assert club.send(ONE, "results/preview/").json()["counts"]["new"] == 1
    assert club.ratings() == [] and club.names() == ["Ann"]
    club.bring_in(ONE)
    assert next((row["player"], round(row["rating"], 3)) for row in club.get("ratings/")) == ("ann", 1526.087)
    assert other.ratings() == [] and not Rating.objects.exists()


def test_importing_twice_adds_nothing_and_two_matches_of_a_day_both_count(club):
    assert club.bring_in(ONE * 2) == (2, 0)
    assert club.bring_in(ONE * 2) == (0, 2)
    assert club.bring_in("4 March 2025,ANN,bo,7\n" * 3) == (1, 2)
    assert club.ratings()[0][3] == 3


def test_a_score_tells_a_second_match_from_the_first_and_its_absence_does_not(club):
    scored = {"header": "Date,Winner,Loser,Length,Score\n"}
    club.bring_in("2025-03-04,Ann,Bo,7,7-3", **scored)
    assert club.bring_in("2025-03-04,Ann,Bo,7,7-6", **scored) == (1, 0)
    assert club.bring_in(ONE * 2) == (0, 2)


def test_a_renamed_member_is_not_imported_again(club):
    club.bring_in(ONE)
    club.api.patch(f"{club.path}members/{club['Ann'].username}/", {"name": "Ann Lee"})
    assert club.bring_in(ONE) == (0, 1)


def test_one_bad_row_imports_nothing(club):
    players = Player.objects.count()
    for bad in ("2025-03-05,Cy,Di,many", "2025-03-05,Cy,cy,5", "03/04/2025,Cy,Di,5"):
        answer = club.send(ONE + bad)
        assert answer.status_code == 400 and "ow 3" in answer.json()["detail"]
    assert (Player.objects.count(), club.ratings()) == (players, [])
    assert club.bring_in("03/04/2025,Cy,Di,5", dates="mdy") == (1, 0)
    assert club.get("results/")[0]["date"] == "2025-03-04"


def test_namesakes_need_a_choice_and_a_strangers_account_is_only_offered(club):
    make_player("bo", name="Bo")
    anns = [club.api.post(f"{club.path}members/", {"name": "Ann"}).json()["username"] for _ in range(2)]
    people = club.send(ONE, "results/preview/").json()["players"]
    assert [(each["status"], each["candidates"]) for each in people] == [("unclear", anns), ("new", ["bo"])]
    assert club.send(ONE).json()["code"] == "namesakes"
    foreign = Club().event("Ann", start=False)["Ann"].player.username
    assert club.send(ONE, choices={"Ann": foreign}).status_code == 400
    club.bring_in(ONE, choices={"Ann": anns[1], "Bo": "bo"})
    assert [row["player"] for row in club.get("ratings/")] == [anns[1], "bo"]


def test_a_result_or_a_whole_import_can_be_taken_out(club):
    club.bring_in(ONE)
    before = club.ratings()
    club.bring_in("2024-01-01,Bo,Ann,5\n2024-01-02,Cy,Di,5")
    assert club.api.delete(f"{club.path}results/{club.get('results/')[-1]['id']}/").status_code == 204
    assert [row for row in club.ratings() if row[0] in ("Ann", "Bo")] == before
    club.event("Cy", start=False)
    assert club.api.delete(f"{club.path}imports/{club.get('imports/')[0]['id']}/").status_code == 204
    assert (club.ratings(), club.names()) == (before, ["Ann", "Bo", "Cy"])


def test_an_export_carries_all_that_the_ratings_rest_on(club):
    odd = ["=SUM(A1)", "Lee, Ann", "007", "Bye", "*Star*"]
    club.bring_in(ONE + "2025-03-04,Bo,Ann,3")
    twin = club.api.post(f"{club.path}members/", {"name": "Ann", "starting_rating": 1800}).json()["username"]
    club.night(Player.objects.get(username=twin), *odd, "Bo")
    Result.objects.filter(pk=Result.objects.first().pk).update(credit=0.3)
    replay_all()
    text, empty = club.export(), Club()
    assert '"\'=SUM(A1)"' in text
    assert club.bring_in(text, header="") == (0, 8)
    assert empty.bring_in(text, header="") == (8, 0)
    assert sorted(row[1:] for row in empty.ratings()) == sorted(row[1:] for row in club.ratings())
    assert "=SUM(A1)" in empty.names()
    assert empty.bring_in(text, header="") == (0, 8)


def test_the_organiser_chooses_the_columns_and_the_days(club):
    club.bring_in(ONE + "2025-04-01,Bo,Ann,3")
    club.api.patch(f"{club.path}members/{club['Ann'].username}/", {"number": "GB-7"})
    event = club.event("Ann", "Bo", length=5, name="Cup")
    event.win("Bo", score=(2, 5))
    assert list(csv.reader(io.StringIO(club.export()[1:])))[-1] == [
        str(timezone.localdate()),
        "Bo",
        "Ann",
        "5",
        "5-2",
        "Cup",
    ]
    query = "?columns=loser_number,winner&columns=date&since=2025-04-01&until=2025-04-01"
    assert club.export(query).splitlines()[1:] == ['"GB-7","Bo","2025-04-01"']
    assert api_as().get(f"{club.path}results.csv{query}").status_code == 403
    assert club.api.get(f"{club.path}results.csv?columns=email").status_code == 400


def test_a_file_can_be_uploaded(club):
    file = SimpleUploadedFile(
        "results.csv", (HEADER + "04.03.2025,Zoë,Bo,7").replace(",", ";").encode("cp1252")
    )
    answer = club.api.post(f"{club.path}results/", {"file": file, "dates": "dmy"}, format="multipart")
    assert (answer.status_code, club.names()) == (201, ["Bo", "Zoë"])


def test_a_long_import_shows_its_progress_and_survives_a_lost_task(
    club, worker, monkeypatch, django_capture_on_commit_callbacks
):
    desk = Visitor(club.director).open(f"/admin/clubs/club/{club.row.pk}/history/")
    with django_capture_on_commit_callbacks(execute=True):
        desk.press("preview", text=HEADER + long_history(2500)).press("import")
    assert "Opening the results" in desk.text and club.ratings() == []
    seen, read = [], uploads.read

    def watched(upload, progress):
        return read(upload, lambda *counts: (progress(*counts), seen.append(desk.open(desk.address).text)))

    monkeypatch.setattr(uploads, "read", watched)
    worker.lose_all()
    worker.sweep()
    assert "Rows read: 2,000 of 2,501" in seen[-1]
    assert "2,500 results imported" in desk.open(desk.address).text
    with time_machine.travel(timezone.now() + timedelta(days=2)):
        worker.sweep()
    assert not HistoryUpload.objects.exists()


def test_neither_the_clubs_pages_nor_a_new_result_read_its_history(club, client):
    club.bring_in(long_history(50))
    event = club.event("Player 1", "Rival 1")
    with CaptureQueriesContext(connection) as queries:
        event.win("Player 1")
        for page in ("", "ratings/", "members/", "winners/"):
            assert client.get(club.row.get_absolute_url() + page).status_code == 200
    [probe] = [query["sql"] for query in queries if "pastresult" in query["sql"]]
    assert probe.endswith("LIMIT 1")
