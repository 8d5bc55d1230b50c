from datetime import timedelta

import pytest

from tests.brackets.events import Event
from tests.desk.visitor import Visitor
from tests.players.factories import make_organiser
from tournaments.brackets.event_templates import TEMPLATES
from tournaments.brackets.models import Tournament
from tournaments.brackets.selectors.stages import spec_of, terms_of
from tournaments.brackets.services.lifecycle import setup
from tournaments.desk.forms.event import NAMES


@pytest.fixture
def organiser(db):
    return make_organiser()


def stages_of(event):
    return [spec_of(stage) for stage in event.stages.all()]


def settings_of(event):
    return {name: getattr(event, name) for name in NAMES if name != "slug"}


def test_the_form_has_every_setting():
    assert set(NAMES) == set(setup.SETTINGS) - {"purse"}  # which has a page of its own


@pytest.mark.parametrize("template", TEMPLATES)
def test_a_template_makes_the_same_event_as_it_does_through_the_service(organiser, template):
    wanted = setup.create(organiser, {"name": "Spring", "slug": "spring"}, template=template)
    Visitor(organiser).open(f"add/?template={template}").press("save", name="Spring")
    made = Tournament.objects.get(slug="spring-2")
    assert (settings_of(made), stages_of(made)) == (settings_of(wanted), stages_of(wanted))
    Visitor(organiser, made).open("change/").press("save")
    assert [record.action for record in made.audit.all()] == ["create"], "saving unchanged changes nothing"


def test_groups_into_a_knockout_from_scratch(organiser):
    visitor = Visitor(organiser).open("add/")
    visitor.press("add_stage", stage__0__format="round_robin", stage__0__groups=4)
    assert "required" not in visitor.text
    visitor.press("forecast", stage__0__advance=2, expected=16)
    assert (
        "Stage 1: 16 players take 3 rounds and 24 matches. Stage 2: 8 players take 3 rounds" in visitor.text
    )
    visitor.press(
        "save",
        name="Autumn Open",
        round_time_0=2,
        round_time_1="hours",
        stage__0__tie_break_1="point_difference",
        stage__0__tie_break_2="head_to_head",
        stage__1__third_place="on",
        stage__1__round__0__which="from_final:0",
        stage__1__round__0__length=9,
        stage__1__round__0__preset="tournament",
    )
    event = Tournament.objects.get(slug="autumn-open", owner=organiser, round_time=timedelta(hours=2))
    groups, knockout = stages_of(event)
    assert (groups["groups"], groups["advance"]) == (4, 2)
    assert groups["tie_breaks"] == ["point_difference", "head_to_head"]
    assert knockout["third_place"]
    assert knockout["by_round"] == [{"from_final": 0, "length": 9, "preset": "tournament"}]

    Visitor(organiser, event).open("change/").press("remove_stage").press("save")
    assert stages_of(event) == [groups | {"advance": None}]


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ({"preset": "money"}, "can end level"),
        ({"stage__0__format": "swiss", "stage__0__rounds": 99}, "from 1 to 64"),
        ({"stage__0__round__0__section": "consolation", "stage__0__round__0__length": 3}, "this stage has"),
        ({"stage__0__tie_break_1": "buchholz", "stage__0__tie_break_2": "buchholz"}, "only once"),
        ({"round_time_0": 9999, "round_time_1": "days"}, "less than or equal to 365"),
        ({"capacity": 10**30}, "less than or equal to"),
        ({"starts_at": "tomorrow"}, "valid date"),
    ],
)
def test_impossible_settings_are_refused_with_the_reason_and_the_typing_kept(organiser, typed, reason):
    visitor = Visitor(organiser).open("add/").press("save", name="Winter Cup", **typed)
    assert "Nothing was saved" in visitor.text
    assert reason in visitor.text
    assert visitor.form_with("save").values["name"] == "Winter Cup"
    assert not Tournament.objects.exists()


def test_a_running_event_keeps_its_format_and_can_change_the_rest(db):
    event = Event(4)
    visitor = Visitor(event.owner, event.tournament).open("change/")
    assert not {"preset", "slug", "stage-0-format"} & visitor.form_with("save").names
    visitor.press("save", name="Renamed", tables=3)
    assert Tournament.objects.filter(name="Renamed", tables=3).exists()
    assert visitor.open("delete/").form_with("delete") is None


@pytest.mark.parametrize(
    "stage", [{"format": "swiss", "rounds": 3, "tie_breaks": []}, {"format": "double_elimination"}]
)
def test_only_rounds_that_have_not_begun_can_be_shortened(db, stage):
    event = Event(4, stage, length=7)
    event.play_round()
    visitor = Visitor(event.owner, event.tournament).open("change/")
    visitor.press("save", stage__0__round__0__which="round:1", stage__0__round__0__length=3)
    assert "a match that has begun" in visitor.text
    visitor.press("save", stage__0__round__0__which="round:2")
    assert terms_of(event.pairing_of("P1")).rules.length == 3


def test_an_event_that_never_started_can_be_deleted(db):
    event = Event(4, start=False)
    Visitor(event.owner, event.tournament).open("delete/").press("delete")
    assert not Tournament.objects.exists()
