"""Many match files for one event."""

from datetime import timedelta
from functools import cache
from itertools import count

import pytest
import time_machine
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.utils import timezone

from engine.notation.files import write_sgf
from engine.rules.rules import Rules
from players.services.closing import close_account
from tests.brackets.events import Event
from tests.engine.notation import packed
from tests.engine.notation.matches import play_match
from tests.players.factories import api_as
from tournaments.matches.models import Match
from tournaments.uploads import services
from tournaments.uploads.models import Upload
from tournaments.uploads.overdue import overdue

pytestmark = pytest.mark.django_db


@cache
def won_by(seat, length=1):
    return next(
        each for seed in count() if (each := play_match(Rules(length=length), seed))[0].winner == seat
    )


def sgf(left, right, seat=0, length=1):
    state, log = won_by(seat, length)
    return write_sgf(state.rules, log, (left, right)).encode()


def send(event, files):
    body = {"file": [SimpleUploadedFile(name, content) for name, content in files.items()]}
    path = f"/api/v1/tournaments/{event.tournament.slug}/uploads/"
    return api_as(event.owner).post(path, body, format="multipart").json()


def read(event):
    services.read_waiting(event.tournament.pk)
    rows = api_as(event.owner).get(f"/api/v1/tournaments/{event.tournament.slug}/uploads/").json()["results"]
    return {row["name"]: row for row in rows}


def test_a_zip_in_any_order_and_of_any_formats_plays_a_knockout_out():
    event, (state, log) = Event(4, length=1), won_by(1)
    files = {
        "final.sgf": sgf("p3", "P1"),
        "r1/a.xg": packed.as_xg(packed.xg_records(state.rules, log, ("P4", "P1"))),
        "r1/b.bgf": packed.as_bgf(packed.as_smile(packed.bgf_match(state, log, ("P2", "P3")))),
        "notes.txt": b"It was a good night.",
    }
    assert send(event, {"all.zip": packed.as_zip(files)})["waiting"] == 4
    assert [due.task for due in overdue(timezone.now())] == [services.READ]
    rows = read(event)
    assert [row["status"] for row in rows.values()] == ["attached"] * 3 + ["refused"]
    assert "not a match file" in rows["notes.txt"]["problem"]
    assert (event.status, event.table()[0][1]) == ("finished", "P3")
    assert send(event, {"again.zip": packed.as_zip(files)})["received"] == 0
    assert Match.objects.count() == 3
    assert not any(bytes(each.content) for each in Upload.objects.all())
    with time_machine.travel(timezone.now() + timedelta(days=8)):
        assert [due.task for due in overdue(timezone.now())] == [services.PRUNE]
        services.prune()
    assert not Upload.objects.exists()


def test_what_is_in_doubt_waits_for_the_director(client):
    event = Event(4, {"format": "round_robin"}, length=1, accounts=True)
    event.win("P1")
    decided = event.pairings().get(winner__isnull=False)
    unfinished = write_sgf(Rules(length=1), play_match(Rules(length=1), 1, 5)[1], ("P2", "P3")).encode()
    files = {
        "nick": sgf("Ace", "Bee"),
        "long": sgf("P2", "P4", length=2),
        "cut": unfinished,
        "other": sgf("P1", decided.loser.name, 1),
    }
    send(event, files | {"bad.zip": b"PK\x03\x04"})
    rows = read(event)
    causes = {
        "nick": "two names",
        "long": "length",
        "cut": "who won",
        "other": "not the result",
        "bad.zip": "damaged",
    }
    assert all(cause in rows[name]["problem"] for name, cause in causes.items()), rows
    assert not Match.objects.exists()

    client.force_login(event.owner)
    desk, pairing = f"/admin/brackets/tournament/{event.tournament.pk}/files/", event.pairing_of("P3")
    assert client.get(desk).text.count("Place it") == 4
    page, way = f"{desk}{rows['nick']['id']}/", f"{pairing.pk}-{pairing.entry1_id}"
    assert way in client.get(page).text
    assert "The file is attached" in client.post(page, {"way": way}, follow=True).text
    assert event.pairings().get(pk=pairing.pk).winner_id == pairing.entry1_id
    other = event.open()[0]
    again = api_as(event.owner).post(
        f"/api/v1/uploads/{rows['nick']['id']}/attach/", {"pairing": other.pk, "left": other.entry0_id}
    )
    assert (again.status_code, Match.objects.count()) == (409, 1)
    close_account(event.user("P2"))
    assert not Upload.objects.exists()


def test_two_players_of_one_first_name_are_not_guessed_between():
    event = Event(0, {"format": "round_robin"}, length=1, start=False)
    for name in ("Ann Lee", "Ann Roe", "Ben Ødegård"):
        event.enter(name)
    event.start()
    send(event, {"a": sgf("Ann", "Ben"), "b": sgf("Roe, Ann", "ben_odegard", 1)})
    assert [row["status"] for row in read(event).values()] == ["unplaced", "attached"]


def test_check_match_reads_a_zip(tmp_path, capsys):
    (tmp_path / "all.zip").write_bytes(
        packed.as_zip({"a.sgf": sgf("Ann", "Ben"), "b.sgf": sgf("Cy", "Di", 1)})
    )
    call_command("check_match", str(tmp_path))
    lines = capsys.readouterr().out.splitlines()
    assert [line.partition("all.zip/")[2][:20] for line in lines[:2]] == [
        "a.sgf: Ann 1-0 Ben (",
        "b.sgf: Cy 0-1 Di (ma",
    ]
    assert lines[2] == "2 read, 0 refused"
