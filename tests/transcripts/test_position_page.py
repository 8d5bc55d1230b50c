import pytest
from django.utils.html import escape

from tests.matches.factories import act, make_match, play_out, reload, terms_of
from tournaments.core import limits
from tournaments.transcripts.selectors import ids_at
from tournaments.transcripts.views import EXAMPLES

pytestmark = pytest.mark.django_db

START = "4HPwATDgc/ABMA"
BOARD = "XGID=-b----E-C---eE---c-e----B-"


def page(client, status=200, **query):
    response = client.get("/position/", query)
    assert response.status_code == status
    return " ".join(response.content.decode().split())


def test_the_empty_page_offers_examples_that_work(client):
    assert all(label in page(client) for label in EXAMPLES)
    assert all('class="diagram"' in page(client, id=text) for text in EXAMPLES.values())


def test_a_position_id_shows_the_cube_action_until_dice_are_chosen(client):
    assert "No double: roll." in page(client, id=START)
    rolled = page(client, id=START, dice="31")
    assert "Play 8/5 6/5." in rolled
    assert f"{BOARD}:0:0:1:31:0:0:0:0:10" in rolled


def test_the_top_player_on_roll_is_shown_at_the_bottom(client):
    text = page(client, id="XGID=-b----E-C---eE---c-e--A--A:1:-1:-1:00:1:4:0:7:10")
    assert "White 4, Black 1 in a match to 7" in text
    assert "Pips: White 167, Black 166" in text
    assert "position. White: " in text


def test_a_double_on_offer_is_answered(client):
    assert "<h2>Take.</h2>" in page(client, id=f"{BOARD}:0:0:1:D:0:0:0:7:10")


def test_the_cube_is_in_play_unless_the_form_says_otherwise(client):
    unlimited = f"{BOARD}:0:0:1:00:0:0:0:7:0"
    assert "No double: roll." in page(client, id=unlimited)
    assert "you cannot double here" in page(client, id=unlimited, cube="off")


@pytest.mark.parametrize("dice", ["00", "D", "31"])
def test_a_game_without_a_cube_takes_any_id(client, dice):
    assert "<h2>" in page(client, id=f"{BOARD}:1:1:1:{dice}:0:0:0:5:10", game="portes")


def test_hypergammon_has_three_checkers(client):
    assert "Pips: White 69, Black 69" in page(client, id="AACgAgAAKgAAAA", game="hypergammon", dice="21")
    assert "the game has 3" in page(client, 400, id=START, game="hypergammon")


def test_a_plus_sign_survives_an_address_typed_by_hand(client):
    assert "4HPwATDg+PABMA" in client.get("/position/?id=4HPwATDg+PABMA").content.decode()


@pytest.mark.parametrize("dice", ["00", "D", "66"])
@pytest.mark.parametrize(
    "setting",
    [
        "15:1:1:{}:0:0:0:0:15",
        "15:-1:1:{}:3:2:0:5:1",
        "0:0:1:{}:99:0:1:32767:10",
        "3:0:-1:{}:0:0:1:1:0",
        "1:1:1:{}:4:4:1:5:10",
    ],
)
def test_any_cube_and_score_that_an_id_can_hold(client, setting, dice):
    assert 'class="diagram"' in page(client, id=f"{BOARD}:{setting.format(dice)}")


@pytest.mark.parametrize(
    ("query", "reason"),
    [
        ({"id": "<script>"}, "neither an XGID"),
        ({"id": ""}, "required"),
        ({"id": "AAAAAAAAAAAAAA"}, "Both sides cannot have borne off"),
        ({"id": f"{BOARD}:0:0:1:00:7:0:0:7:10"}, "the match is over"),
        ({"id": START, "game": "plakoto"}, "valid choice"),
        ({"id": START, "dice": "77"}, "valid choice"),
    ],
)
def test_a_bad_paste_is_told_why(client, query, reason):
    text = page(client, 400, **query)
    assert escape(reason) in text
    assert "<script>" not in text


def test_past_the_limit_on_hints_only_the_board_is_shown(client, settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setitem(limits.LIMITS, "hint", limits.LIMITS["hint"]._replace(address=1))
    page(client, id=START)
    text = page(client, 429, id=START)
    assert ("Too many hints" in text, 'class="diagram"' in text, "No double" in text) == (True, True, False)


def test_a_player_gets_no_advice_on_their_own_live_match_nor_on_where_their_roll_leads(client):
    match = make_match()
    after_8_5_6_5 = "XGID=-b---BD-B---eE---c-e----B-:0:0:-1:00:0:0:0:0:10"
    client.force_login(match.player0.user)
    for query in (
        {"id": START, "dice": "31"},
        {"id": f"{BOARD}:1:1:-1:00:2:0:0:9:10"},
        {"id": after_8_5_6_5},
    ):
        text = page(client, 403, **query)
        assert ("hints are off" in text, "<h2>" in text, "<table>" in text) == (True, False, False)
    assert "<h2>" in page(client, id=EXAMPLES["Double, or roll on?"])
    act(match, "forfeit")
    assert "Play 8/5 6/5." in page(client, id=START, dice="31")


def test_the_link_from_a_match_without_gammons_does_not_count_them(client):
    match = make_match(terms_of("no-cube", gammons=False))
    act(match, "forfeit")
    url = ids_at(reload(match), match.seq)["url"]
    without, counted = (client.get(each).context["plays"] for each in (url, url.replace("&gammons=off", "")))
    assert without[0]["equity"] != counted[0]["equity"]
    assert "Gammons do not count." in client.get(url).text


@pytest.mark.parametrize("seed", range(3))
def test_every_link_from_a_replay_opens(client, seed):
    match = play_out(make_match(terms_of(length=2, start="3:1 2:2 off:12")), seed)
    urls = [ids_at(match, seq)["url"] for seq in range(match.seq + 1)]
    assert urls[-1] is None
    assert {client.get(url).status_code for url in urls if url} == {200}
