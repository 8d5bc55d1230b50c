from datetime import timedelta

import pytest
import time_machine
from django.apps import apps
from django.utils import timezone

from players.journal import keys_to, moving_keys, rows_of
from players.models import Player
from players.services.closing import close_account
from tests.clubs.club import Club
from tests.players.factories import api_as, bot, make_organiser, make_player, make_user
from tournaments.brackets.models import Tournament
from tournaments.brackets.services.entries import bans, leaving
from tournaments.brackets.services.lifecycle import advancing, running
from tournaments.clubs.likeness import Likeness
from tournaments.ratings.models import Rating
from tournaments.ratings.services import replay_all

pytestmark = pytest.mark.django_db

#: Each key to a player that a merge leaves where it is, and why that is right.
STAYING = {
    "players.merge.record": "the merge's own record",
    "players.merge.into": "the merge's own record",
    "clubs.custody.player": "says who may undo it",
    "clubs.claim.player": "ClubsStep moves or settles it",
    "clubs.distinction.one": "is about a spelling",
    "clubs.distinction.other": "is about a spelling",
    "ratings.change.player": "RatingsStep works it out again",
    "ratings.change.opponent": "RatingsStep works it out again",
    "ratings.rating.player": "RatingsStep works it out again",
    "ratings.clubrating.player": "RatingsStep works it out again",
}


@pytest.fixture
def club():
    club = Club()
    club.bring_in("2025-01-07,Jon Smith,Ann,5\n2025-01-14,Ann,John Smith,7\n2025-01-21,Jon Smith,Bo,3")
    return club


def everything(but=("Merge", "Ledger", "Tally", "Token", "Letter")):
    """Without the ids of rows that are worked out again, or the counters that only rise."""
    tables = {}
    for model in apps.get_models():
        unstable = {"revision"} | ({"id"} if model.__name__ in ("Change", "ClubRating") else set())
        columns = [field.attname for field in model._meta.concrete_fields if field.attname not in unstable]
        if model.__name__ not in but:
            rows = model._base_manager.values_list(*columns)
            tables[model.__name__] = sorted(
                str([cell.replace(microsecond=0) if hasattr(cell, "microsecond") else cell for cell in row])
                for row in rows
            )
    return tables


def test_every_key_to_a_player_moves_or_has_a_reason_to_stay():
    every = {
        f"{model._meta.label_lower}.{field.name}"
        for model in apps.get_models(include_auto_created=True)
        for field in model._meta.concrete_fields
        if field.related_model is Player
    }
    moving = {f"{key.model._meta.label_lower}.{key.name}" for key in moving_keys()}
    assert every - moving == set(STAYING)


def test_a_merge_moves_everything_and_its_undoing_puts_everything_back(club, client):
    jon, john = club["Jon Smith"], club["John Smith"]
    events = [club.night("Jon Smith", "Ann", "Bo"), club.night("Bo", "John Smith")]
    club.api.patch(f"{club.path}members/{jon.username}/", {"number": "GB-1", "phone": "1"})
    club.api.patch(f"{club.path}members/{john.username}/", {"phone": "2"})
    bans.ban(club.director, jon, club.row)
    before, revision = everything(), Tournament.objects.get(pk=events[0].tournament.pk).revision

    preview = club.merge(jon, john, "merge/preview/").json()
    assert (preview["events"], preview["rated_results"], preview["imported_results"]) == (1, 1, 2)
    assert everything() == before

    made = club.merge(jon, john)
    left = {key.model.__name__ for key in keys_to(Player) if rows_of(key, jon).exists()}
    assert left == {"Custody", "Merge"}
    assert [(row["number"], row["phone"]) for row in club.get("members/?q=smith")] == [("GB-1", "2")]
    assert preview["ratings"][0]["after"] == Rating.objects.get(player=john).rating
    assert Tournament.objects.get(pk=events[0].tournament.pk).revision > revision
    assert client.get(f"/players/{jon.username}/").url == john.get_absolute_url()
    assert club.merge(jon, club["Bo"]).json()["code"] == "merged"

    assert club.undo(made).status_code == 200
    assert everything() == before
    assert club.undo(made).json()["code"] == "undone"


def test_the_old_spelling_still_means_the_person(club):
    club.merge(club["Jon Smith"], club["John Smith"])
    assert club.bring_in("2025-01-07,Jon Smith,Ann,5\n2025-02-04,Jon Smith,Ann,5") == (1, 1)
    assert club.event("Jon Smith", "Ann").tournament.entries.first().player == club["John Smith"]
    assert club.names() == ["Ann", "Bo", "John Smith"]


def test_two_who_have_met_or_share_an_unfinished_event_are_refused_with_the_reason(club):
    jon, john = club["Jon Smith"], club["John Smith"]
    assert "have met" in club.merge(jon, club["Ann"]).json()["detail"]
    event = club.event("Ann", "Bo", "Jon Smith", "John Smith", start=False, name="Cup")
    assert "Withdraw one of them" in club.merge(jon, john).json()["detail"]
    event.start()
    assert "both in Cup, which is still being played" in club.merge(jon, john).json()["detail"]
    event.play_out()
    assert club.merge(jon, john).status_code == 201
    assert sorted(john.entries.values_list("number", flat=True)) == [1, 2]
    assert replay_all() == 0


def test_a_withdrawn_double_entry_can_be_merged_into_the_account_that_entered_itself(club):
    account = make_player("john")
    event = club.event("Jon Smith", account, "Ann", start=False)
    leaving.withdraw(club.director, event["Jon Smith"])
    assert club.merge(club["Jon Smith"], account).status_code == 201
    event.start()
    assert event.pairing_of("john").entry0.number == 1


def test_results_and_corrections_since_a_merge_go_back_with_their_entry(club):
    jon, john = club["Jon Smith"], club["John Smith"]
    over, under_way = club.night("Jon Smith", "Ann"), club.event("Jon Smith", "Bo")
    made = club.merge(jon, john)
    over.correct(over.pairings().get(), "Ann")
    under_way.win("John Smith")
    club.night("John Smith", "Ann")
    club.undo(made)
    assert [(each.wins, each.losses) for each in (Rating.objects.get(player=p) for p in (jon, john))] == [
        (1, 1),
        (1, 0),
    ]
    assert replay_all() == 0


def test_a_merge_reaches_pairs_and_a_teams_boards(club):
    jon, john = club["Jon Smith"], club["John Smith"]

    def event(slug, *squads, **settings):
        club.api.post(
            "/api/v1/tournaments/",
            {"name": slug, "slug": slug, "club": club.slug, "play": "board", **settings},
        )
        for name, squad in zip(("", "") if slug == "pairs" else "AB", squads, strict=True):
            members = [{"name": each} for each in squad]
            club.api.post(
                f"/api/v1/tournaments/{slug}/entries/",
                {"members": members} | ({"name": name} if name else {}),
            )
        return Tournament.objects.get(slug=slug)

    pairs = event("pairs", ("Jon Smith", "Cy"), ("Ann", "Bo"), sides="pair")
    teams = event("teams", ("Jon Smith", "Cy"), ("Ann", "Bo"), sides="team", boards=2)
    assert "on one side" in club.merge(jon, club["Cy"]).json()["detail"]
    made = club.merge(jon, john)
    assert pairs.entries.first().name == "John Smith & Cy"
    running.start(club.director, teams)
    advancing.advance(teams.pk)
    winner = {"winner": teams.entries.first().pk}
    assert (
        club.api.post(f"/api/v1/pairings/{teams.pairings.get().pk}/boards/1/result/", winner).status_code
        < 300
    )
    assert Rating.objects.get(player=john).wins == 1 and '"teams"' in club.export()
    club.undo(made)
    assert pairs.entries.first().name == "Jon Smith & Cy"
    assert Rating.objects.get(player=jon).wins == 1 and not Rating.objects.filter(player=john).exists()
    assert replay_all() == 0


def test_merges_are_undone_from_the_last(club):
    third = club.event("J. Smith", start=False)["J. Smith"].player
    jon, john = club["Jon Smith"], club["John Smith"]
    first, second = club.merge(third, jon), club.merge(jon, john)
    assert club.api.get(f"/api/v1/players/{third.username}/").json()["username"] == john.username
    assert "Undo that merge first" in club.undo(first).json()["detail"]
    assert [club.undo(each).status_code for each in (second, first)] == [200, 200]
    assert third.entries.count() == 1


def test_nobody_merges_or_gives_away_anothers_people(club):
    rival, jon = Club(), club["Jon Smith"]
    theirs = rival.event("Jo Smith", jon, start=False)["Jo Smith"].player
    claim = rival.api.post(f"/api/v1/players/{jon.username}/claim/").json()["id"]
    answers = [
        rival.merge(jon, theirs),
        rival.merge(theirs, jon),
        rival.merge(theirs, make_player()),
        rival.merge(theirs, bot()),
        rival.api.post(f"/api/v1/claims/{claim}/approve/"),
        rival.api.post(f"/api/v1/players/{jon.username}/claim-link/"),
        rival.undo(club.merge(jon, club["John Smith"])),
    ]
    assert [answer.status_code for answer in answers] == [403] * 7


def test_an_organiser_with_no_club_keeps_the_records_that_they_made():
    club = Club()
    ann, anne = (club.night(name, "Bo", club=None)[name].player for name in ("Ann", "Anne"))
    assert (
        api_as(make_organiser())
        .post(f"/api/v1/players/{anne.username}/merge/", {"into": ann.username})
        .status_code
        == 403
    )
    assert club.merge(anne, ann).status_code == 201
    assert Rating.objects.get(player=ann).wins == 2


def test_an_approved_claim_gives_the_account_the_record_and_settles_the_others(club):
    jon, real, other = club["Jon Smith"], api_as(make_user("jon")), api_as(make_user())
    club.night("Jon Smith", "Ann")
    claims = [api.post(f"/api/v1/players/{jon.username}/claim/").json()["id"] for api in (real, real, other)]
    assert claims[0] == claims[1]
    assert real.post(f"/api/v1/claims/{claims[0]}/approve/").status_code == 403
    assert club.api.post(f"/api/v1/claims/{claims[0]}/approve/").status_code == 200
    assert club.api.post(f"/api/v1/claims/{claims[2]}/approve/").status_code == 409
    assert [api.get("/api/v1/claims/").json()["results"][0]["status"] for api in (real, other)] == [
        "approved",
        "declined",
    ]
    assert real.get("/api/v1/players/jon/").json()["rating"]["wins"] == 1
    assert real.get("/api/v1/players/jon/clubs/").json()["results"][0]["rating"]["wins"] == 3
    assert other.post("/api/v1/players/jon/claim/").json()["code"] == "has_account"


def test_a_claim_link_works_once_and_not_for_ever(club):
    def link():
        code = club.api.post(f"/api/v1/players/{club['Jon Smith'].username}/claim-link/").json()["code"]
        return f"/api/v1/claim-links/{code}/"

    api, replaced, last = api_as(make_user("jon")), link(), link()
    assert api.post(replaced).status_code == 404
    with time_machine.travel(timezone.now() + timedelta(days=31)):
        assert api.post(last).status_code == 404
    made = api.post(last)
    assert "jon" in club.names()
    assert api.post(f"/api/v1/merges/{made.json()['id']}/undo/").status_code == 200  # the account's own say
    assert api.post(last).status_code == 404


def test_closing_an_account_forgets_the_names_that_it_was_typed_in_under(club):
    account = make_player("js")
    club.api.patch(f"{club.path}members/{club['Jon Smith'].username}/", {"email": "jon@club.example"})
    club.night("Jon Smith", "Ann")
    club.night(account, "Bo")
    made = club.merge(club["Jon Smith"], account)
    close_account(account.user)
    stored = str(everything(but=())).lower()
    assert "jon smith" not in stored and "jon@club.example" not in stored
    assert club.undo(made).json()["code"] == "closed"


def test_likely_duplicates_leave_out_those_known_to_be_two_people(club):
    club.bring_in("2025-02-04,Mira Holt,Myra Holt,5\n2025-02-04,Dana Cohen,Bo,5\n2025-02-04,Cohen Dana,Bo,5")

    def suggested():
        return sorted(
            sorted((row["name"], row["into_name"]))
            for row in club.api.get("/api/v1/duplicates/").json()["results"]
        )

    assert suggested() == [["Cohen Dana", "Dana Cohen"], ["John Smith", "Jon Smith"]]
    for number, name in enumerate(("Cohen Dana", "Dana Cohen")):
        club.api.patch(f"{club.path}members/{club[name].username}/", {"number": str(number)})
    club.api.post(
        f"/api/v1/players/{club['Jon Smith'].username}/tell-apart/", {"other": club["John Smith"].username}
    )
    assert suggested() == []


@pytest.mark.parametrize(
    ("name", "is_alike"),
    [
        *(
            (name, True)
            for name in ("Jonh Smith", "John Smyth", "J. Smith", "Smith John", "Johnny Smith", "JohnSmith")
        ),
        *((name, False) for name in ("Jane Smith", "John Brown", "John")),
    ],
)
def test_what_counts_as_a_like_name(name, is_alike):
    assert Likeness([(1, "John Smith")]).like(name) == [1] * is_alike
