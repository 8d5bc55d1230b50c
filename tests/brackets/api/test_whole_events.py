"""Events made and played to their end by a client that knows only the API."""

import io
import random
import zipfile

import pytest

from tests.players.factories import api_as, make_organiser

pytestmark = pytest.mark.django_db

CUP = "/api/v1/tournaments/cup/"
KNOCKOUT = {"format": "single_elimination"}


def start(entrants, **settings):
    client = api_as(make_organiser())
    made = client.post(
        "/api/v1/tournaments/", {"name": "Cup", "slug": "cup", "preset": "standard", **settings}
    )
    assert (made.status_code, made.json()["status"]) == (201, "open")
    assert {client.post(f"{CUP}entries/", entrant).status_code for entrant in entrants} == {201}
    assert client.post(f"{CUP}start/").status_code == 202
    return client


@pytest.mark.parametrize(
    ("stages", "matches"),
    [
        ([{**KNOCKOUT, "third_place": True}], {7}),
        ([{"format": "double_elimination"}], {12, 13}),
        ([{"format": "consolation", "progressive": True}], {10}),
        ([{"format": "round_robin"}], {21}),
        ([{"format": "swiss", "rounds": 3}], {9}),
        ([{"format": "lives_swiss", "lives": 2}], {12, 13}),
        ([{"format": "lives_swiss", "lives": 2, "continuous": True}], {12, 13}),
        ([{"format": "round_robin", "groups": 2, "advance": 2}, KNOCKOUT], {12}),
        ([{"format": "swiss", "rounds": 2, "advance": 4}, KNOCKOUT], {9}),
    ],
    ids=lambda value: "+".join(stage["format"] for stage in value) if isinstance(value, list) else "",
)
def test_every_format_is_played_to_its_end(api, worker, stages, matches):
    client = start([{"name": f"Player {n}"} for n in range(7)], play="board", stages=stages, seed="fixed")
    rng, played = random.Random(1), 0
    worker.drain()
    while ready := api.get(f"{CUP}pairings/?status=ready").json()["results"]:
        assert api.get(CUP).json()["status"] == "running"
        for pairing in ready:
            seat = rng.randrange(2)
            result = {"winner": pairing["entries"][seat], "score": [1, 3] if seat else [3, 1]}
            answer = client.post(f"/api/v1/pairings/{pairing['id']}/result/", result).json()
            assert answer | result | {"status": "finished"} == answer
        played += len(ready)
        worker.drain()
    table = api.get(f"{CUP}standings/").json()["results"]
    assert (api.get(CUP).json()["status"], played in matches) == ("finished", True)
    assert (len(table), table[0]["rank"], sum(row["losses"] for row in table)) == (7, 1, played)
    assert {each["status"] for each in api.get(f"{CUP}pairings/").json()["results"]} <= {
        "finished",
        "bye",
        "void",
    }


def test_bots_play_a_hosted_event_unaided_and_its_matches_come_as_a_zip(api, worker):
    start([{"bot": "easy"}] * 3, play="hosted", preset="hypergammon", length=1, stages=[KNOCKOUT])
    worker.drain()
    final = api.get(f"{CUP}pairings/").json()["results"][-1]
    match = api.get(f"/api/v1/matches/{final['match']}/").json()
    assert final["winner"] == final["entries"][match["winner"]]
    assert final["winner"] == api.get(f"{CUP}standings/").json()["results"][0]["entry"]
    archive = zipfile.ZipFile(io.BytesIO(b"".join(api.get(f"{CUP}matches.zip").streaming_content)))
    assert len(archive.namelist()) == 2
    assert b'[Round "Final"]' in archive.read(archive.namelist()[-1])
