"""A director sees what a button will do before it does it."""

import pytest

from tests.brackets.events import Event, names
from tests.desk.visitor import Visitor
from tournaments.brackets.services.draws import drafting
from tournaments.matches.models import Preset

pytestmark = pytest.mark.django_db


def at(event, path=""):
    return Visitor(event.owner, event.tournament).open(path)


def tick(event, button, *ticked, **more):
    desk = at(event, "draw/")
    fields = {"do": button, "entry": [event[name].pk for name in ticked], **more}
    return desk.arrive(desk.client.post(desk.address, fields, follow=True))


def test_publishing_with_ticks_does_not_drop_the_swap():
    event = Event(4, auto_publish=False)
    assert "Nothing was changed" in tick(event, "publish", "P1").text
    assert "Swap P1 and P2, then publish?" in tick(event, "publish", "P1", "P2").text and not event.open()
    tick(event, "publish", "P1", "P2", confirmed="yes")
    assert [names(each) for each in event.open()] == [("P2", "P4"), ("P1", "P3")]


def test_a_swap_in_a_swiss_shows_scores_and_warns_of_a_rematch():
    event = Event(4, {"format": "swiss"}, auto_publish=False)
    drafting.publish(event.owner, event.tournament)
    met = next(name for name in names(event.pairing_of("P1")) if name != "P1")
    event.play_round()
    assert "P1 1 won, 0 lost" in at(event, "draw/").text
    sheet, due = event.sheet(), names(event.pairings().drafts().first())[1]
    assert "have already met" in tick(event, "swap", met, due).text and event.sheet() == sheet
    assert "have swapped" in tick(event, "swap", met, due, confirmed="yes").text


def test_a_latecomers_opponent_is_named_and_a_called_match_is_undone_only_when_confirmed():
    event = Event(7)
    event.win("P4")
    asked = at(event, "players/").press("add", name="Ravi")
    assert "P1 v P4" in asked.text and event["Ravi"] is None
    assert "Ravi plays P1 (Quarter-final), who no longer has a bye" in asked.press("add").text


def test_a_short_score_is_asked_about_and_shown_with_the_winners_points_first():
    event = Event(2, length=7)
    path = f"matches/{event.open()[0].pk}/"
    asked = at(event, path).press("result", winner=event["P2"].pk, score0=2, score1=5)
    assert "Did it end at 5–2" in asked.text and event.open()
    asked.press("result")
    assert "P2 won 5–2" in at(event, path).text


def test_an_online_event_warns_of_names_without_accounts():
    event = Event(2, play="hosted", start=False)
    assert "so they cannot play online" in at(event, "players/").press("add", name="Ravi").text
    assert "Ravi has no account" in at(event).text
    assert "cannot play there" in at(event, "players/import/").press("preview", names="Mira").text


@pytest.mark.parametrize(
    ("stage", "effect"), [("single_elimination", "a bye"), ("round_robin", "a walkover")]
)
def test_withdrawing_says_what_the_opponent_gets(stage, effect):
    event = Event(4, {"format": stage})
    assert f"P1 gets {effect}" in at(event, f"players/{event['P4'].pk}/").text


def test_a_champion_is_disqualified_after_the_end_and_reinstated():
    event = Event(2)
    event.win("P1")
    page = at(event, f"players/{event['P1'].pk}/").press("disqualify")
    assert "Final standings 1 P2 All" in at(event).text
    page.press("rejoin")
    assert "Final standings 1 P1" in at(event).text


def test_two_players_are_kept_apart_and_let_meet():
    event = Event(4, {"format": "swiss", "seeding": "random"}, start=False)
    page = at(event, f"players/{event['P1'].pk}/").press("keep_apart", other=event["P2"].pk, rounds=2)
    event.start()
    event.play_round()
    assert all({"P1", "P2"} != set(names(each)) for each in event.pairings())
    page.press("let_meet")
    assert not event.tournament.separations.exists()


def test_a_running_swiss_is_lengthened_after_a_warning():
    event = Event(4, {"format": "swiss", "rounds": 3})
    asked = at(event, "change/").press("save", stage__0__rounds=5)
    assert "Save these settings?" in asked.text and event.tournament.stages.get().settings.rounds == 3
    asked.press("save")
    assert event.tournament.stages.get().settings.rounds == 5


def test_a_preset_names_its_events_which_keep_their_copies_until_asked():
    event = Event(2)
    house = Preset.objects.create(slug="house", name="House", owner=event.owner)
    stage = {"format": "single_elimination", "by_round": [{"from_final": 0, "preset": "house"}]}
    event = Event(4, stage, owner=event.owner, name="Spring Open")
    for page in ("change", "delete"):
        assert (
            "Spring Open Each keeps its own copy"
            in at(event, f"/admin/matches/preset/{house.pk}/{page}/").text
        )
    Preset.objects.filter(pk=house.pk).update(games="nackgammon")
    assert "up to date" in at(event, "rules/").press("take").text
    house.delete()
    schedule = event.tournament.stages.get().schedule
    assert "settings are saved" in at(event, "change/").press("save", name="Renamed").text
    assert event.tournament.stages.get().schedule == schedule


def test_a_correction_offers_to_keep_the_next_stages_draw():
    event = Event(4, {"format": "round_robin", "groups": 2, "advance": 2}, {"format": "single_elimination"})
    wrong = event.pairing_of("P1")
    event.play_round()
    drawn = [names(each) for each in event.open()]
    page = at(event, f"matches/{wrong.pk}/correct/")
    page.press("preview", outcome=f"played:{event['P4'].pk}", reason="Slip")
    assert "Seed the next stage again instead" in page.text
    assert "Keep the draw instead" in page.press("reseed").text
    assert "the rest of the draw stays" in page.press("reseed").text
    page.press("confirm")
    event.advance()
    assert [names(each) for each in event.open()] == drawn
