"""What happened is stored as a kind and its parameters, and every change raises the event's revision."""

import re
from pathlib import Path

import pytest

from players.models import Player
from players.services.closing import close_account
from tests.brackets.events import Event, refused
from tournaments import brackets
from tournaments.brackets.audit import mentions
from tournaments.brackets.audit.sentences import SENTENCES
from tournaments.brackets.models import Result
from tournaments.brackets.models.records import with_text
from tournaments.brackets.selectors.audit import audit_log
from tournaments.brackets.services.results import corrections, recording
from tournaments.brackets.services.results.revisions import Outcome
from tournaments.core.refusals import Conflict

pytestmark = pytest.mark.django_db


def test_a_record_is_read_with_todays_names():
    event = Event(2, accounts=True)
    event.win("P2", score=(1, 3))
    Player.objects.filter(name="P2").update(name="Émile")
    record = event.tournament.audit.get(action="result")
    assert record.params["outcome"]["kind"] == "outcome.scored"
    assert record.text == "Final: Émile beat P1 3–1."
    assert [each.action for each in audit_log(event.tournament, "EMILE beat")] == ["result"]


def test_a_record_that_was_stored_as_a_sentence_keeps_it_until_an_account_closes():
    event = Event(2, accounts=True, start=False)
    player = event["P1"].player
    written, named = mentions.read(f"{mentions.mark(player.pk, 'Old name')} checked in.")
    old = event.tournament.audit.filter(pk=event.tournament.audit.create(text=written, mentions=named).pk)
    assert old.get().text == "Old name checked in."
    close_account(player.user)
    assert old.get().text == "a former player checked in."
    assert "P1" not in str(list(event.tournament.audit.values()))


def test_a_page_of_the_log_costs_two_queries(django_assert_num_queries):
    event = Event(8)
    event.play_out()
    with django_assert_num_queries(2):
        assert all(record.text for record in with_text(event.tournament.audit.all()))


def test_every_kind_that_a_service_names_has_its_words():
    source = "".join(file.read_text() for file in Path(brackets.__file__).parent.rglob("*.py"))
    kinds = set(re.findall(r'(?:\.log|\.note|phrase)\(\s*"([\w.]+)"', source))
    assert len(kinds) > 40
    assert kinds <= set(SENTENCES)


def test_only_a_change_raises_the_revision():
    event = Event(4)

    def revision():
        event.tournament.refresh_from_db()
        return event.tournament.revision

    started = revision()
    event.advance()
    assert revision() == started > 0
    pairing = recording.enter(event.owner, event.pairing_of("P1"), event["P1"].pk)
    assert revision() == started + 1
    corrections.preview(event.owner, pairing, Outcome(Result.Kind.PLAYED, event["P4"].pk))
    with refused(Conflict, "already has a result"):
        recording.enter(event.owner, pairing, event["P4"].pk)
    assert revision() == started + 1


def test_a_query_on_the_text_works_as_it_was_released_and_forgets_a_closed_account():
    event = Event(2, accounts=True)
    event.win("P1")
    records = event.tournament.audit
    record = records.get(text__contains="P1 beat P2")
    close_account(event.user("P1"))
    assert not records.filter(text__contains="P1").exists()
    record.refresh_from_db()
    assert record.what and "a former player beat P2" in records.values_list("text", flat=True).get(
        pk=record.pk
    )
    record.text = "In other words."
    record.save()
    assert records.get(pk=record.pk).text == "In other words."
