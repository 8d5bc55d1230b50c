import random
from datetime import timedelta
from threading import Thread

import pytest
from django.db import connection, transaction
from django.utils import timezone

from players.export import personal_data
from players.services.closing import close_account
from players.services.naming import rename
from tests.brackets.events import Event
from tests.matches.factories import act, make_match, terms_of
from tests.notifications.hearing import kinds, listed, notices, post, settle, texts
from tests.notifications.receivers import Browser
from tests.players.factories import api_as, make_guest, make_player
from tests.public.pages import read, visitor, words
from tournaments.brackets.audit.sentences import RECORDS
from tournaments.brackets.models import AuditRecord, Note, Result
from tournaments.brackets.services.entries import leaving
from tournaments.brackets.services.lifecycle import setup
from tournaments.brackets.services.results import corrections, recording, reports
from tournaments.brackets.services.results.revisions import Outcome
from tournaments.brackets.services.scheduling import clocks, venue
from tournaments.matches.services import creation, playing
from tournaments.notifications.kinds import KINDS
from tournaments.notifications.models import Notice
from tournaments.notifications.services import broadcasting, from_records, telling, webhooks

pytestmark = pytest.mark.django_db


def test_a_player_hears_of_an_event_from_entry_to_end_with_todays_names(worker):
    event = Event(2, accounts=True)
    settle(worker)
    event.win("P1", score=(3, 1))
    settle(worker)
    rename(event["P1"].player, "Ann")
    assert [each["text"] for each in notices(event.user("P2"))] == [
        f"You have been entered in Club night by @{event.owner.username}. "
        "If you are not playing, say so on its page.",
        "Your match in Club night is ready. Go to table 1. Final: Ann v P2.",
        "Club night has started.",
        "Club night: Final: Ann beat P2 3–1.",
        "Club night is over. See the final standings.",
    ]
    assert notices(event.owner) == []


def test_promotion_a_move_of_table_and_a_dispute_reach_those_concerned(worker):
    event = Event(5, accounts=True, capacity=4, start=False)
    leaving.withdraw(event.user("P4"), event["P4"])
    event.start()
    settle(worker)
    assert "entry.admitted" in kinds(event.user("P5"))
    assert kinds(event.user("P4")) == ["entry.made"]
    pairing = event.pairing_of("P1")
    venue.set_table(event.owner, pairing, 2)
    reports.reject(event.user("P5"), reports.report(event.user("P1"), pairing, event["P1"].pk))
    settle(worker)
    assert "Go to table 2" in texts(event.user("P1"), "match.table")[-1]
    assert "Go to table 1" in texts(event.user("P2"), "match.table")[-1], "they changed places"
    assert "report.rejected" in kinds(event.user("P1")) and "report" in kinds(event.user("P5"))
    assert "the opponent disputes it" in texts(event.owner, "desk.note")[0]


def test_a_change_that_rolls_back_tells_nobody(worker):
    event = Event(4, accounts=True)
    decided = event.win("P1")
    settle(worker)
    before = Notice.objects.count()
    corrections.preview(event.owner, decided, Outcome(Result.Kind.PLAYED, event["P4"].pk))
    with transaction.atomic():
        recording.enter(event.owner, event.pairing_of("P2"), event["P2"].pk)
        transaction.set_rollback(True)
    settle(worker)
    assert Notice.objects.count() == before


def test_a_worker_that_dies_halfway_loses_nothing(worker, monkeypatch):
    event = Event(2, accounts=True)
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(telling, "deliver", lambda drafts: 1 / 0)
        telling.tell()
    settle(worker)
    assert kinds(event.user("P1")) == ["entry.made", "match.table", "event.started"]


@pytest.mark.django_db(transaction=True)
def test_workers_that_race_tell_each_thing_once():
    event = Event(16, accounts=True)
    event.play_out()
    done = []

    def work():
        while telling.tell() | broadcasting.go_on():
            pass
        connection.close()
        done.append(True)

    threads = [Thread(target=work) for _ in range(3)]
    for step in (Thread.start, Thread.join):
        for thread in threads:
            step(thread)
    assert len(done) == 3
    assert [Notice.objects.filter(kind=kind).count() for kind in ("result", "event.finished")] == [30, 16]


@pytest.mark.parametrize("seed", range(2))
def test_whatever_a_director_does_every_notice_can_be_read_and_each_result_is_told(worker, seed):
    chance = random.Random(seed)
    event = Event(6, {"format": "swiss", "rounds": 3}, play="hosted", preset="tournament")
    owner, later = event.owner, timezone.now() + timedelta(days=5)
    acts = (
        lambda each: recording.enter(owner, each, chance.choice(each.entry_ids)),
        lambda each: recording.no_show(owner, each),
        lambda each: clocks.set_deadline(owner, each, chance.choice([later, None]), chance.random() < 0.5),
        lambda each: venue.switch_play(owner, each, chance.choice(["board", "hosted"])),
        lambda each: each.match and clocks.penalise(owner, each, each.entry0_id, 1),
        lambda each: each.match and clocks.add_time(owner, each, each.entry0_id, 1),
        lambda each: each.match and (clocks.pause(owner, each), clocks.resume(owner, each)),
    )
    while pairings := event.open():
        chance.choice(acts)(chance.choice(pairings))
        event.advance()
    settle(worker)
    heard = [each for number in range(1, 7) for each in notices(event.user(f"P{number}"))]
    assert not [each for each in heard if "%(" in each["text"] or "{" in each["text"]]
    assert (
        sum(each["kind"] == "result" for each in heard)
        == 2 * AuditRecord.objects.filter(what="result").count()
    )


def test_every_kind_that_is_listened_for_exists():
    as_they_are = {*from_records._OF_A_PAIRING, *from_records._OF_A_ROUND}
    assert {*as_they_are, *from_records._OF_PEOPLE, *from_records._OF_EVERYONE, *webhooks.TYPES} <= set(
        RECORDS
    )
    renamed = {kind for each in from_records._OF_PEOPLE.values() for kind in each.values()}
    assert {*as_they_are, *renamed, *from_records._OF_EVERYONE.values()} <= set(KINDS)


def test_following_a_notice_reads_it_and_the_header_counts_the_rest(worker):
    event = Event(2, accounts=True)
    settle(worker)
    user = event.user("P1")
    browser, first = visitor(user), notices(user)[0]
    assert "Notices: 3 new" in browser.get("/").text
    assert (
        browser.get(f"/me/notices/{first['id']}/").url == first["url"] == event.tournament.get_absolute_url()
    )
    assert len(listed(user, "me/notices/?unread=true")) == 2
    post(user, "me/notices/read/")
    assert "Notices: " not in browser.get("/").text


def test_my_matches_says_what_to_do_at_real_boards(worker):
    event = Event(4, accounts=True, tables=1)
    at_table, waiting = event.user("P1"), event.user("P2")
    assert "Play at table 1" in words(visitor(at_table).get("/me/matches/"))
    assert [(each["tournament"], each["next"]) for each in listed(waiting, "me/pairings/")] == [
        (event.tournament.slug, "await_table")
    ]
    reports.report(event.user("P4"), event.pairing_of("P1"), event["P4"].pk)
    assert "Confirm their result" in words(visitor(at_table).get("/me/matches/"))
    event.win("P1")
    assert listed(at_table, "me/pairings/") == []


def test_a_challenge_is_told_once_a_day_and_never_from_a_guest(worker):
    ann, ben = make_player(), make_player(name="Ben")
    for challenger in (ben, ben, make_guest().player):
        creation.challenge(challenger, ann.username, terms_of())
    settle(worker)
    assert [each["text"] for each in notices(ann.user)] == ["Ben has challenged you."]
    assert notices(ben.user) == []


def test_a_slow_match_tells_whoever_has_not_moved_and_again_as_time_runs_out(worker, clock):
    match = act(make_match(terms_of("slow")))
    clock.shift(timedelta(minutes=2))
    settle(worker)
    assert (kinds(match.player0.user), kinds(match.player1.user)) == ([], ["match.turn"])
    clock.shift(timedelta(hours=22))
    settle(worker)
    assert kinds(match.player1.user) == ["match.turn", "match.hurry"]


def test_a_player_hears_that_the_opponent_is_at_the_board(worker, clock, nobody_leaves):
    event = Event(2, play="hosted")
    playing.ready(event.open()[0].match_id, event["P1"].player)
    clock.shift(timedelta(seconds=61))
    settle(worker)
    assert texts(event.user("P2"), "match.waiting") == ["P1 is ready to play, and waits for you."]


def test_an_event_starts_itself_from_those_who_checked_in(worker, clock):
    at = timezone.now() + timedelta(hours=1)
    event = Event(3, accounts=True, start=False, check_in=True, auto_start=True, starts_at=at)
    settle(worker)
    clock.shift(timedelta(minutes=31))
    settle(worker)
    assert (event.status, kinds(event.user("P1"))[-1]) == ("open", "reminder.check_in")
    assert "Check in, or you will not be drawn" in words(visitor(event.user("P1")).get("/me/matches/"))
    for name in ("P1", "P3"):
        post(event.user(name), f"entries/{event[name].pk}/check-in/")
    clock.shift(timedelta(minutes=30))
    settle(worker)
    assert (event.status, [str(each) for each in event.open()]) == ("running", ["Final: P1 v P3"])
    assert kinds(event.user("P2"))[-1] == "entry.absent"


def test_an_event_that_cannot_start_itself_is_left_whole_and_says_why(worker, clock):
    at = timezone.now() + timedelta(minutes=1)
    event = Event(3, accounts=True, start=False, check_in=True, auto_start=True, starts_at=at)
    clock.shift(timedelta(minutes=2))
    settle(worker)
    assert (event.status, event.tournament.auto_start, event["P1"].status) == ("open", False, "entered")
    [told] = texts(event.owner, "desk.note")
    assert "could not start by itself" in told and "checked in" in told
    assert kinds(event.user("P1")) == ["entry.made", "event.delayed"]
    setup.update(event.owner, event.tournament, {"starts_at": None})
    refused = api_as(event.owner).patch(f"/api/v1/tournaments/{event.tournament.slug}/", {"auto_start": True})
    assert "starts_at" in refused.json()["fields"]


def test_old_notices_are_deleted(worker, clock):
    Event(2, accounts=True)
    settle(worker)
    clock.move_to((timezone.now() + timedelta(days=91)).replace(second=0), tick=False)
    settle(worker)
    assert not Notice.objects.exists()


def test_export_holds_a_persons_new_data_and_closing_removes_it(worker):
    event = Event(2, accounts=True, start=False)
    rename(event["P1"].player, "Zelda")
    event.start()
    user, other, path = event.user("Zelda"), event.user("P2"), f"pairings/{event.open()[0].pk}/"
    keys = Browser().keys
    post(user, f"{path}messages/", text="Ring 555 0100")
    post(user, f"{path}call/", text="My number is 555 0100")
    post(user, f"{path}times/", times=[(timezone.now() + timedelta(days=1)).isoformat()])
    post(user, f"players/{other.username}/mute/")
    post(user, "me/devices/", endpoint="https://push.invalid/secret-path", keys=keys)
    post(user, "me/calendar/renew/")
    settle(worker)
    exported = personal_data(user)["records"]
    own = {f"notifications.{name}" for name in ("message", "notice", "mute", "device", "preferences")}
    assert own | {"brackets.proposal"} <= exported.keys()
    assert "secret-path" not in str(exported) and keys["auth"] not in str(exported)
    assert "notifications.mute" not in personal_data(other)["records"], "the muted are not told"
    assert "555 0100" in str(notices(other)) and "555 0100" in str(notices(event.owner))
    close_account(user)
    settle(worker)
    left = str(
        [notices(other), notices(event.owner), *Note.objects.values(), *Notice.objects.values(), read(event)]
    )
    assert "555 0100" not in left and "Zelda" not in left
    for relation in type(user)._meta.get_fields(include_hidden=True):
        if relation.related_model and relation.related_model._meta.app_label == "notifications":
            assert not relation.related_model.objects.filter(**{relation.field.name: user}).exists()
