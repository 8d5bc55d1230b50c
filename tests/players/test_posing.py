import pytest

from tests.players.factories import PASSWORD, api_as, make_player

pytestmark = pytest.mark.django_db


def answers(api, name):
    """To a change of name, and to a registration."""
    make_player("alice", name="Alice Holt")
    renamed = api_as(make_player("mal")).patch("/api/v1/me/", {"name": name})
    return renamed, api.post("/api/v1/players/", {"username": "eve", "password": PASSWORD, "name": name})


@pytest.mark.parametrize(
    "name",
    [
        *("alice", "ALICE", "@alice", "Alice Holt (alice)", "Alice Holt @alice", "bot-hard"),
        *("\u0430lic\u0435", "ali\u200bce", "alice\u3164", "ａｌｉｃｅ", "aIice"),
        *("Hard bot", "hard  b\u043et (2)", "Guest 3F2A", "Former player 00AB"),
    ],
)
def test_a_name_cannot_pass_for_another_account(api, name):
    assert [(each.status_code, list(each.json()["fields"])) for each in answers(api, name)] == [
        (400, ["name"])
    ] * 2


@pytest.mark.parametrize(
    "name", ["Alice Holt", "Alice B.", "Alíce", "Алиса", "Al (Leeds)", "Christopher Guest"]
)
def test_namesakes_stay_possible(api, name):
    assert [each.status_code for each in answers(api, name)] == [200, 201]


def test_ones_own_username_and_a_name_held_before_it_was_a_username_are_kept():
    api = api_as(make_player("ann2", name="Ann"))
    make_player("ann")
    for name in ("Ann", "Ann (ann2)", "ANN2"):
        assert api.patch("/api/v1/me/", {"name": name}).status_code == 200
