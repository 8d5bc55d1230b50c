"""Each statement must do just what the ORM would. A match has every awkward kind of column."""

import pytest
from django.db import transaction
from django.utils import timezone

from players import statements
from players.models import Token
from tests.matches.factories import make_match
from tests.players.factories import make_player
from tournaments.matches import selectors
from tournaments.matches.models import Match, MatchEvent


def columns(row):
    return row and {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}


@pytest.mark.parametrize("open_seat", [False, True])
def test_a_lookup_reads_what_the_orm_reads_in_one_query(db, open_seat, django_assert_num_queries):
    match = make_match(players=(make_player(), None if open_seat else make_player()), ready=not open_seat)
    expected = selectors.matches().get(pk=match.pk)
    with django_assert_num_queries(1):
        found = statements.Lookup(selectors.matches(), "pk").find(match.pk)
        assert list(map(columns, found.players)) == list(map(columns, expected.players))
    assert repr(columns(found)) == repr(columns(expected))
    assert found.service_seen == expected.service_seen


@pytest.mark.parametrize("key", [0, -1, 2**63 - 1, 2**63, 10**40])
def test_a_lookup_finds_nothing_for_an_unknown_number(db, key):
    assert statements.Lookup(Match.objects.all(), "pk").find(key) is None


def test_a_lookup_takes_its_value_as_text_and_not_as_sql(db):
    Token.objects.create(user=make_player().user, digest="50% o'clock")
    by_digest = statements.Lookup(Token.objects.all(), "digest")
    assert by_digest.find("50% o'clock").digest == "50% o'clock"
    assert by_digest.find("' OR ''='") is None


def test_a_lookup_will_not_lock_outside_a_transaction(transactional_db):
    locked = statements.Lookup(Token.objects.select_for_update(), "digest")
    with transaction.atomic():
        assert locked.find("none") is None
    with pytest.raises(AssertionError):
        locked.find("none")


def test_insert_stores_more_rows_than_one_statement_holds(db):
    match, now = make_match(ready=False), timezone.now()
    rows = [MatchEvent(match=match, seq=seq, at=now, data={"é%s": [seq, None]}) for seq in range(1, 452)]
    statements.insert_and_update(rows, match, ["seq"])
    stored = selectors.log(match.pk).values_list("seq", "at", "data")
    assert list(stored) == [(row.seq, row.at, row.data) for row in rows]


def test_update_writes_the_named_columns_of_its_own_row(db):
    match, other = make_match(), make_match()
    match.player1, match.deadline, match.to_act, match.terms = make_player(), timezone.now(), None, {"a": 1}
    expected = columns(match)
    match.event = "Not named"
    row = MatchEvent(match=match, seq=match.seq + 1, at=timezone.now(), data={})
    statements.insert_and_update([row], match, ["player1", "deadline", "to_act", "terms"])
    assert columns(Match.objects.get(pk=match.pk)) == expected
    assert columns(Match.objects.get(pk=other.pk)) == columns(other)
