import pytest

from engine.notation.layout import read_layout
from engine.rules.codec import position_to_json
from tests.matches.factories import make_match, reload
from tests.players.factories import api_as, bot, make_player

pytestmark = pytest.mark.django_db


def layout(text):
    return position_to_json(read_layout(text))


def hint(match, player):
    return api_as(player).post(f"/api/v1/matches/{match.pk}/hint/")


def best_plays(asker=None, **fields):
    body = {"variant": "backgammon", "position": layout("24:2 13:5 8:3 6:5"), "dice": [3, 1], **fields}
    return api_as(asker).post("/api/v1/best-plays/", body, format="json")


def test_a_hint_can_be_played_as_it_comes():
    ann = make_player()
    match = make_match(players=(bot("easy"), ann), rolls=((1, 3),))
    body = hint(match, ann).json()
    assert sorted(body["action"]["play"].split()) == ["6/5", "8/5"]
    assert len(body["plays"]) == 5
    answer = api_as(ann).post(f"/api/v1/matches/{match.pk}/actions/", {"seq": body["seq"], **body["action"]})
    assert answer.json()["game"]["position"] == body["plays"][0]["position"]
    assert reload(match).hinted


def test_hints_are_refused_everywhere_else():
    ann = make_player()
    against_bot = make_match(players=(ann, bot("easy")))
    refused = [
        (make_match(players=(ann, make_player())), ann, 403),
        (make_match(players=(ann, bot("easy")), kind="event"), ann, 403),
        (make_match(players=(bot("easy"), ann)), ann, 409),
        (against_bot, make_player(), 403),
        (against_bot, None, 401),
    ]
    for match, player, status in refused:
        assert hint(match, player).status_code == status
        assert not reload(match).hinted


def test_anyone_may_ask_about_a_position():
    body = best_plays().json()
    assert body["plays"][0]["position"] == layout("24:2 13:5 8:2 6:4 5:2 / 24:2 13:5 8:3 6:5")
    assert body["plays"][0]["chances"]["win"] == pytest.approx(0.55, abs=0.02)


def test_without_dice_the_question_is_the_cube_at_that_score():
    last_roll = {"position": layout("2:2 off:13 / 1:1 off:14"), "dice": None}
    assert best_plays(**last_roll).json()["text"] == "Double. Your opponent should take."
    assert (
        best_plays(**last_roll, length=5, score=[3, 3]).json()["text"] == "Double. Your opponent should drop."
    )
    assert best_plays(**last_roll, cube={"value": 2, "owner": 1}).json()["cube"] is None


def test_not_about_ones_own_live_match():
    match = make_match()
    assert best_plays(match.player0).status_code == 403
    assert best_plays(match.player0, position=layout("24:2 13:4 8:4 6:5")).status_code == 200


@pytest.mark.parametrize(
    "fields, reason",
    [
        ({"position": layout("24:2")}, "has 2 checkers"),
        ({"position": layout("off:15 / 6:15")}, "game is over"),
        ({"length": 3, "score": [3, 0]}, "match is over"),
        ({"length": 3, "crawford": True}, "one point short"),
        ({"length": 3, "jacoby": True}, "Jacoby"),
        ({"cube": {"value": 3}}, "1, 2, 4, 8"),
        ({"variant": "portes", "cube": {"value": 2}}, "no doubling"),
        ({"dice": [0, 7]}, "dice"),
        ({"variant": "chess"}, "variant"),
    ],
)
def test_an_impossible_question_is_refused_with_the_reason(fields, reason):
    answer = best_plays(**fields)
    assert answer.status_code == 400
    assert reason in answer.text
