from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from players.services import create_unregistered
from tests.matches.factories import act, make_match, play_out, terms_of
from tests.players.factories import bot, make_guest, make_organiser, make_player
from tournaments.ratings import views
from tournaments.ratings.chart import chart_of
from tournaments.ratings.models import Result
from tournaments.ratings.services import record
from tournaments.ratings.tasks import rate_match

ROUTES = ["/ratings/", "/ratings/?q=a", "/players/ann/", "/players/ann/ratings/"]


@pytest.fixture
def ann(db):
    """Ann and Cat share first place; Bob and Dan share third."""
    ann = make_player("ann", name="Ann <i>", email="ann@example.org")
    record("a", ann, make_player("bob"), 7, timezone.now() - timedelta(days=1), "Spring open", "/x/")
    record("b", make_player("cat"), make_player("dan"), 7, timezone.now())
    return ann


def ranks(api, query=""):
    return [(row["rank"], row["player"]) for row in api.get(f"/api/v1/ratings/{query}").json()["results"]]


def test_ranks_are_shared_and_hold_across_pages_and_searches(api, ann):
    assert ranks(api) == [(1, "ann"), (1, "cat"), (3, "bob"), (3, "dan")]
    assert ranks(api, "?offset=3") == ranks(api, "?q=DA") == [(3, "dan")]


def test_a_players_history_and_profile(api, ann):
    [change] = api.get("/api/v1/players/BOB/ratings/").json()["results"]
    assert change.items() >= {"opponent": "ann", "won": False, "before": 1500, "event": "Spring open"}.items()
    profile = api.get("/api/v1/players/bob/").json()
    assert (profile["rating"]["rank"], profile["rating"]["rating"]) == (3, change["rating"])
    assert profile["head_to_head"][0]["rated"] == {"wins": 0, "losses": 1}


def test_the_player_page_shows_the_rating_its_chart_and_the_name_as_text(client, ann):
    page = client.get("/players/ANN/", follow=True)
    assert page.redirect_chain == [("/players/ann/", 302)]
    for shown in ("Ann &lt;i&gt;", "+26.1", "lowest 1500, highest 1526", "Spring open"):
        assert shown in page.text


def test_mean_pr_shows_once_a_match_is_analysed(client, db, worker):
    match = play_out(make_match(terms_of("hypergammon", length=1)))
    page = match.player0.get_absolute_url()
    assert client.get(f"/api/v1{page}").json()["mean_pr"] is None
    worker.drain(skip=())
    pr = client.get(f"/api/v1/matches/{match.pk}/analysis/").json()["pr"][0]
    assert client.get(f"/api/v1{page}").json()["mean_pr"]["pr"] == pytest.approx(pr, abs=0.1)
    assert "over 1 match;" in client.get(page).text


def test_every_kind_of_player_has_a_page(client, db):
    for player in (bot(), make_guest().player, create_unregistered("Zoë"), make_player()):
        assert "No finished matches yet" in client.get(player.get_absolute_url()).text


def test_the_list_is_paged(client, ann, monkeypatch):
    monkeypatch.setattr(views, "PAGE", 3)
    assert 'rel="next" href="?page=2"' in client.get("/ratings/").text
    last = client.get("/ratings/?page=2")
    assert ([row.player.username for row in last.context["rows"]], last.context["next"]) == (["dan"], 0)


@pytest.mark.parametrize("prefix", ["", "/api/v1"])
def test_bad_addresses_are_refused(client, ann, prefix):
    for path, status in [
        ("/players/nobody/", 404),
        ("/players/a%20é/ratings/", 404),
        ("/ratings/?q=%00", 400),
        (f"/ratings/?page={10**30}&offset=-1", 400),
    ]:
        assert client.get(prefix + path).status_code == status


def test_no_page_makes_more_queries_as_history_grows_or_shows_an_address(client, ann):
    def play(opponent):
        rate_match(act(make_match(players=(ann, opponent)), "forfeit", seat=0).pk)

    def costs():
        for route in [prefix + route for route in ROUTES for prefix in ("", "/api/v1")]:
            with CaptureQueriesContext(connection) as queries:
                answer = client.get(route)
            assert (answer.status_code, "example.org" in answer.text) == (200, False)
            yield len(queries)

    play(bot())
    early = list(costs())
    for _ in range(15):
        play(make_player())
    assert list(costs()) == early


def test_an_administrator_strikes_out_a_casual_match_but_not_an_events(admin_client, client, ann):
    record("match:1", ann, make_player(), 3, timezone.now())
    chosen = {"action": "strike_out", "_selected_action": list(Result.objects.values_list("pk", flat=True))}
    client.force_login(make_organiser())
    assert client.post("/admin/ratings/result/", chosen).status_code == 403
    assert admin_client.post("/admin/ratings/result/", chosen, follow=True).status_code == 200
    assert [each.key for each in Result.objects.exclude(withdrawn_at=None)] == ["match:1"]


@given(st.lists(st.floats(-500, 4000), min_size=2, max_size=20))
def test_a_chart_holds_its_whole_line_between_a_few_levels(ratings):
    chart = chart_of([(None, rating) for rating in ratings])
    assert 2 <= len(chart.levels) <= 5
    assert all(0 <= float(n) <= 100 for point in chart.points.split() for n in point.split(","))
