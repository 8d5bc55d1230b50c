import pytest

from engine.bots.levels import offered
from engine.rules.rules import Rules
from players.models import User
from tests.brackets.events import KNOCKOUT, Event, names, refused
from tests.players.factories import make_organiser, make_user
from tournaments.brackets.event_templates import TEMPLATES
from tournaments.brackets.models import Tournament
from tournaments.brackets.selectors.specs import forecast
from tournaments.brackets.selectors.stages import spec_of, terms_of
from tournaments.brackets.services.draws import drafting
from tournaments.brackets.services.entries import amending, joining
from tournaments.brackets.services.entries.joining import Entrant
from tournaments.brackets.services.lifecycle import running, setup
from tournaments.brackets.services.results import recording
from tournaments.core.refusals import Conflict, Forbidden, Invalid
from tournaments.formats.draws import by_lot
from tournaments.matches.models import Preset
from tournaments.server.operations import demo_event

pytestmark = pytest.mark.django_db

BY_LOT = {**KNOCKOUT, "seeding": "random"}


def first_round(event):
    return [names(pairing) for pairing in event.pairings().filter(round=1)]


def test_only_organisers_and_superusers_create_events():
    player, settings = make_user(), {"name": "Cup", "slug": "cup"}
    with refused(Forbidden, "Only an organiser"):
        setup.create(player, settings)
    assert setup.create(make_user(is_staff=True, is_superuser=True), settings).stages.count() == 1


@pytest.mark.parametrize(
    ("settings", "stage", "field", "words"),
    [
        ({"preset": "money"}, KNOCKOUT, "preset", "can end level"),
        ({"preset": "chess"}, KNOCKOUT, "preset", "no preset 'chess'"),
        ({"length": 26}, KNOCKOUT, "length", "from 1 to 25"),
        ({"capacity": 1}, KNOCKOUT, "capacity", "greater than or equal to 2"),
        ({"lateness": True}, {"format": "round_robin"}, "lateness", "by rounds"),
        ({}, {"format": "swiss", "rounds": 0}, "stages.0.rounds", "whole number"),
        ({}, {"format": "swiss", "advance": 4}, "stages", "add a stage after it"),
        ({}, {**KNOCKOUT, "preset": "money"}, "stages.0.preset", "can end level"),
        ({}, {**KNOCKOUT, "by_round": [{"from_final": 0, "preset": "money"}]}, "stages.0.by_round", "level"),
        ({}, {**KNOCKOUT, "by_round": [{"length": 5}]}, "stages.0.by_round", "must name"),
        ({}, {**KNOCKOUT, "by_round": [{"round": 1}] * 2}, "stages.0.by_round", "same round"),
        ({}, {**KNOCKOUT, "by_round": [{"section": "lower"}]}, "stages.0.by_round", "this stage has: main"),
        ({}, {"format": "lives_swiss", "by_round": [{"from_final": 0}]}, "stages.0.by_round", "Use 'round'"),
    ],
)
def test_impossible_settings_are_refused_with_the_reason(settings, stage, field, words):
    with pytest.raises(Invalid, match=words) as refusal:
        setup.create(make_organiser(), {"name": "Cup", "slug": "cup", **settings}, [stage])
    assert (list(refusal.value.fields), Tournament.objects.count()) == ([field], 0)


def test_length_and_preset_vary_by_round_and_section():
    rules = [
        {"from_final": 0, "preset": "tournament"},
        {"from_final": 1, "length": 9},
        {"section": "consolation", "length": 1},
        {"section": "consolation", "from_final": 0, "length": 2},
    ]
    event = Event(8, {"format": "consolation", "by_round": rules}, length=5)
    assert {
        each.title: (terms_of(each).preset, terms_of(each).rules.length) for each in event.pairings()
    } == {
        "Quarter-final": ("standard", 5),
        "Semi-final": ("standard", 9),
        "Final": ("tournament", 7),
        "Consolation semi-final": ("standard", 1),
        "Consolation final": ("standard", 2),
    }


def test_editing_a_preset_never_changes_an_event():
    event = Event(2, play="hosted", start=False)
    Preset.objects.filter(slug="standard").update(length=11)
    specs = [spec_of(stage) for stage in event.tournament.stages.all()]
    setup.update(event.owner, event.tournament, {"name": "Renamed"}, specs)
    event.start()
    assert event.open()[0].match.live_state().terms.rules.length == 3


def test_the_stages_can_change_until_the_start():
    event = Event(4, start=False)
    setup.update(event.owner, event.tournament, {"length": 5}, [{"format": "round_robin"}])
    event.start()
    assert [terms_of(pairing).rules.length for pairing in event.open()] == [5] * 6
    with refused(Conflict, "only its stages' lengths"):
        setup.update(event.owner, event.tournament, {}, [KNOCKOUT])
    with refused(Conflict, "'rated' cannot change"):
        setup.update(event.owner, event.tournament, {"rated": False})
    with refused(Conflict, "kept for the record"):
        setup.delete(event.owner, event.tournament)


def test_a_director_who_is_running_late_can_shorten_the_rounds_to_come():
    event = Event(4, length=7)
    event.win("P1")
    stage = spec_of(event.tournament.stages.get())
    with refused(Conflict, r"has begun \(Semi-final\)"):
        setup.update(event.owner, event.tournament, {}, [{**stage, "length": 3}])
    setup.update(event.owner, event.tournament, {}, [{**stage, "by_round": [{"from_final": 0, "length": 3}]}])
    assert [terms_of(pairing).rules.length for pairing in event.pairings()] == [7, 7, 3]


@pytest.mark.skipif(not offered("expert", Rules()), reason="Open Sage is not installed")
def test_a_preset_that_an_entered_bot_cannot_play_is_refused():
    event = Event(0, start=False)
    joining.enter(event.owner, event.tournament, Entrant(bot="expert"))
    with refused(Invalid, "not offered for Fevga"):
        setup.update(event.owner, event.tournament, {"preset": "fevga"})


@pytest.mark.parametrize("slug", [slug for slug in TEMPLATES if slug != "blitz"])  # its field is open
def test_every_template_takes_what_its_forecast_says(slug):
    event = Event(0, start=False)
    settings = {"name": "Cup", "slug": "cup", "play": "board", "check_in": False, "auto_publish": True}
    event.tournament = setup.create(event.owner, settings, template=slug)
    size = {"single": 0, "pair": 2, "team": 3}[event.tournament.sides]
    entrants = [Entrant(name=f"P{n}", members=[Entrant(name="Member")] * size) for n in range(7)]
    joining.enter_many(event.owner, event.tournament, entrants)
    (told,) = forecast(event.tournament)
    event.start()
    event.play_out()
    assert told.matches.least <= event.pairings().filter(status="finished").count() <= told.matches.most


def test_a_field_that_cannot_play_the_stages_cannot_start():
    event = Event(5, {"format": "round_robin", "groups": 3}, start=False)
    with refused(Conflict, "3 groups need at least 6"):
        running.start(event.owner, event.tournament)


def test_anyone_can_repeat_a_draw_from_its_stored_seed():
    event = Event(8, BY_LOT)
    entered = [entry.pk for entry in event.tournament.entries.all()]
    assert event.tournament.stages.get().seats == by_lot(entered, event.tournament.seed)
    assert first_round(Event(8, BY_LOT, seed=event.tournament.seed)) == first_round(event)


def test_a_draw_by_hand_follows_the_seeds_and_one_by_rating_the_ratings():
    event = Event(4, start=False)
    amending.set_seeds(event.owner, event.tournament, {event["P3"].pk: 1, event["P4"].pk: 2})
    event.start()
    assert [pair[0] for pair in first_round(event)] == ["P3", "P4"]
    event.win("P4")
    rated = Event(0, {**KNOCKOUT, "seeding": "rating"}, start=False)
    joining.enter_many(
        rated.owner, rated.tournament, [Entrant(each.player) for each in event.tournament.entries.all()]
    )
    rated.start()
    assert first_round(rated)[0] == first_round(event)[1]


def test_a_draw_can_be_previewed_swapped_and_published():
    event = Event(3, play="hosted", auto_publish=False)
    assert (event.open(), event.table()) == ([], [])
    with refused(Conflict, "not been published"):
        recording.enter(event.owner, event.pairing("M1-2"), event["P2"].pk)
    drafting.swap(event.owner, event["P1"], event["P3"])
    drafting.publish(event.owner, event.tournament)
    event.advance()
    assert first_round(event) == [("P3", None), ("P2", "P1")]
    assert event.open()[0].match is not None
    with refused(Conflict, "No draw is waiting"):
        drafting.swap(event.owner, event["P1"], event["P2"])
    with refused(Conflict, "No draw is waiting"):
        drafting.redraw(event.owner, event.tournament)


def test_a_redraw_takes_a_new_seed_and_both_are_in_the_log():
    event = Event(8, BY_LOT, auto_publish=False, seed="first")
    drafting.redraw(event.owner, event.tournament, "second")
    event.advance()
    assert first_round(event) == first_round(Event(8, BY_LOT, seed="second"))
    assert [record.text.split()[-1] for record in event.tournament.audit.filter(action="draw")] == [
        "second.",
        "first.",
    ]


def test_a_swap_in_a_later_swiss_round_leaves_the_earlier_ones_alone():
    event = Event(6, {"format": "swiss", "rounds": 2}, auto_publish=False)
    drafting.publish(event.owner, event.tournament)
    event.play_round()
    played = first_round(event)
    (a, b), (c, d), _ = (names(pairing) for pairing in event.pairings().drafts())
    drafting.swap(event.owner, event[b], event[c])
    drafting.publish(event.owner, event.tournament)
    assert ([names(pairing) for pairing in event.open()][:2], first_round(event)) == (
        [(a, c), (b, d)],
        played,
    )


def test_the_demo_is_made_once_and_takes_over_nobodys_account(worker):
    namesake = make_user("organiser")
    made = demo_event.set_up()
    worker.drain()
    assert made.username == "organiser-2"
    assert User.objects.get(username=made.username).check_password(made.password)
    assert [pairing.state for pairing in made.tournament.pairings.open()] == ["playing"] * 4
    assert (demo_event.set_up(), Tournament.objects.count()) == (
        demo_event.Demo(made.username, None, made.tournament),
        1,
    )
    assert not User.objects.get(pk=namesake.pk).has_usable_password()
