import pytest

from engine.bots import levels
from tests.brackets.events import KNOCKOUT, Event, names, refused
from tests.matches.factories import reload
from tests.players.factories import bot, make_guest, make_player
from tournaments.brackets.services.entries import amending, joining, leaving
from tournaments.brackets.services.entries.joining import Entrant
from tournaments.brackets.services.lifecycle import running, setup
from tournaments.brackets.services.scheduling import venue
from tournaments.core.refusals import Conflict, Forbidden, Invalid

pytestmark = pytest.mark.django_db


def sign_up(event, name):
    player = make_player(name=name)
    return joining.enter(player.user, event.tournament, Entrant(player=player))


def statuses(event):
    return [entry.status for entry in event.tournament.entries.all()]


def test_past_the_cap_players_wait_and_move_up_in_turn():
    event = Event(0, start=False, registration_open=True, capacity=2)
    first, *_ = (sign_up(event, name) for name in ("Ann", "Ben", "Cy", "Di", "Ed"))
    assert statuses(event) == ["entered", "entered", "waiting", "waiting", "waiting"]
    leaving.withdraw(first.player.user, first)
    assert joining.enter(first.player.user, event.tournament, Entrant(player=first.player)) == first
    assert statuses(event) == ["waiting", "entered", "entered", "waiting", "waiting"]
    setup.update(event.owner, event.tournament, {"capacity": 3})
    assert statuses(event) == ["waiting", "entered", "entered", "entered", "waiting"]
    joining.admit(event.owner, event["Ed"])
    assert event["Ed"].status == "entered"


def test_a_player_enters_only_themself_once_and_while_registration_is_open():
    event = Event(2, start=False, registration_open=True)
    ann, ben, guest = sign_up(event, "Ann").player, make_player(), make_guest()
    with refused(Conflict, "Ann has already entered"):
        joining.enter(ann.user, event.tournament, Entrant(player=ann))
    for other in (Entrant(player=ben), Entrant(name="Cy"), Entrant(bot="easy")):
        with refused(Forbidden, "organiser"):
            joining.enter(ann.user, event.tournament, other)
    with refused(Forbidden, "Create an account"):
        joining.enter(guest, event.tournament, Entrant(player=guest.player))
    event.start()
    with refused(Conflict, "late entry"):
        joining.enter(ben.user, event.tournament, Entrant(player=ben))
    closed = Event(0, start=False)
    with refused(Forbidden, "takes the entries"):
        joining.enter(ben.user, closed.tournament, Entrant(player=ben))


def test_a_list_is_entered_whole_or_not_at_all():
    event, ann = Event(0, start=False), make_player(name="Ann")
    with refused(Conflict, "Ann has already entered"):
        joining.enter_many(event.owner, event.tournament, [Entrant(name="Cy"), Entrant(ann), Entrant(ann)])


def test_each_bot_of_a_level_is_an_entry_of_its_own():
    event = Event(0, start=False)
    made = joining.enter_many(event.owner, event.tournament, [Entrant(bot="easy"), Entrant(player=bot())])
    assert [entry.name for entry in made] == [bot().name, f"{bot().name} (2)"]


def test_a_bot_must_be_offered_for_every_round():
    event = Event(0, {**KNOCKOUT, "by_round": [{"from_final": 0, "preset": "plakoto"}]}, start=False)
    with refused(Invalid, "expert bot is not offered for Plakoto"):
        joining.enter(event.owner, event.tournament, Entrant(bot="expert"))
    with refused(Invalid, f"one of: {', '.join(levels.LEVELS)}"):
        joining.enter(event.owner, event.tournament, Entrant(bot="genius"))


def test_only_those_who_check_in_are_drawn_and_their_places_go_to_the_waiting_list():
    event = Event(5, accounts=True, start=False, check_in=True, capacity=3)
    amending.check_in(event.user("P1"), event["P1"])
    with refused(Conflict, "checked in"):
        running.start(event.owner, event.tournament)
    with refused(Forbidden, "Only the player"):
        amending.check_in(event.user("P1"), event["P2"])
    for name in ("P3", "P5"):
        amending.check_in(event.owner, event[name])
    event.start()
    assert statuses(event) == ["entered", "withdrawn", "entered", "waiting", "entered"]
    leaving.rejoin(event.owner, event["P2"])
    assert names(event.pairing("M1-1")) == ("P1", "P2")


def test_a_latecomer_takes_a_bye_whose_holder_has_not_begun_and_nothing_is_redrawn():
    event = Event(13)
    event.win("P7", "P6", "P8")
    venue.begin(event.owner, event.pairing_of("P3"))
    before = event.sheet()
    event.enter("Late", undo=[event.pairing_of("P2").pk])
    changed = [(row[1], row[2], row[3]) for row in event.sheet() if row not in before]
    assert changed == [("M1-5", "ready", ("P2", "Late")), ("M2-3", "waiting", (None, "P7"))]
    assert event.pairing_of("Late").table is not None
    event.play_out()
    assert sum(wins + losses for *_, wins, losses in event.table()) == 2 * 13


def test_a_latecomer_is_refused_when_no_bye_is_left():
    event = Event(3)
    event.win("P2")
    venue.begin(event.owner, event.pairing("M2-1"))
    with refused(Conflict, "No bye is left"):
        event.enter("Late")


def test_a_latecomer_calls_off_the_bye_holders_hosted_match_if_it_has_not_begun():
    event = Event(3, play="hosted")
    event.win("P2")
    final = event.pairing("M2-1").match
    event.enter("Late", undo=[event.pairing("M2-1").pk])
    assert reload(final).ending == "void"
    assert [(names(each), each.match.status) for each in event.open()] == [(("P1", "Late"), "waiting")]


@pytest.mark.parametrize(
    "stage", [{"format": "swiss", "rounds": 3}, {"format": "round_robin", "by_rounds": True}]
)
def test_a_latecomer_joins_the_rounds_to_come(stage):
    event = Event(5, stage)
    event.play_round()
    event.enter("Late")
    event.play_out()
    games = next(wins + losses for _, name, wins, losses in event.table() if name == "Late")
    assert (event.status, games) == ("finished", 2 if stage["format"] == "swiss" else 5)


def test_an_entry_before_publishing_is_drawn_with_the_rest():
    event = Event(4, auto_publish=False)
    event.enter("Late")
    assert (event.pairings().drafts().count(), event.pairings().published().count()) == (7, 0)


def test_a_loser_re_enters_into_a_bye_and_gives_up_the_consolation():
    event = Event(6, {"format": "consolation"}, accounts=True, re_entries=1)
    with refused(Conflict, "knocked out"):
        joining.re_enter(event.user("P5"), event["P5"])
    event.win("P4")
    again = joining.re_enter(event.user("P5"), event["P5"])
    event.advance()
    assert (again.name, names(event.pairing_of("P5 (2)"))) == ("P5 (2)", ("P2", "P5 (2)"))
    event.win("P2")
    with refused(Forbidden, "no re-entries left"):
        joining.re_enter(event.user("P5"), again)
    event.play_out()
    assert [(wins, losses) for _, name, wins, losses in event.table() if name == "P5"] == [(0, 1)]


def test_a_substitute_takes_the_seat_and_the_ratings_stay_with_who_played():
    event = Event(4, play="hosted")
    first = event.win("P2", "P1")
    waiting, leaver = event.pairing("M2-1").match, event["P1"].player
    amending.substitute(event.owner, event["P1"], event.entrant("Sub"), "Had to go.")
    event.advance()
    assert reload(waiting).ending == "void"
    assert [player.name for player in event.pairing("M2-1").match.players] == ["Sub", "P2"]
    event.correct(first, "P4")
    leaver.refresh_from_db()
    assert (leaver.rating.losses, "Sub" in event.ratings()) == (1, False)


def test_a_substitute_cannot_step_into_a_match_under_way_or_be_entered_twice():
    event = Event(4, accounts=True)
    with refused(Conflict, "P2 has already entered"):
        amending.substitute(event.owner, event["P1"], Entrant(player=event["P2"].player))
    venue.begin(event.owner, event.pairing("M1-1"))
    with refused(Conflict, "middle of a match"):
        amending.substitute(event.owner, event["P1"], Entrant(name="Sub"))


def test_losers_can_opt_into_the_last_chance_after_losing():
    event = Event(8, {"format": "consolation", "last_chance": True}, accounts=True)
    event.play_round()
    event.play_round()
    for name in ("P7", "P8"):
        amending.choose_last_chance(event.user(name), event[name])
    event.advance()
    last_chance = event.pairing_of("P7")
    assert (last_chance.section, set(names(last_chance))) == ("last_chance", {"P7", "P8"})
    event.win("P7")
    amending.choose_last_chance(event.user("P7"), event["P7"])
    with refused(Conflict, "too late"):
        amending.choose_last_chance(event.user("P8"), event["P8"], wanted=False)
