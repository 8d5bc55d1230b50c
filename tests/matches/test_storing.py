"""What every move reads and writes."""

import pytest
from django.db import transaction
from django.utils import timezone
from rest_framework.exceptions import AuthenticationFailed

from players.authentication import BearerAuthentication, digest_of
from players.models import Token
from tests.matches.factories import make_match
from tests.players.factories import make_player
from tournaments.core.refusals import Missing
from tournaments.matches import selectors
from tournaments.matches.hosting.events import TimeAdded
from tournaments.matches.models import Match
from tournaments.matches.services.log import writing


def columns(row):
    return row and {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}


@pytest.mark.parametrize("open_seat", [False, True])
def test_a_lookup_reads_what_the_orm_reads_in_one_query(db, open_seat, django_assert_num_queries):
    match = make_match(players=(make_player(), None if open_seat else make_player()), ready=not open_seat)
    expected = selectors.matches().get(pk=match.pk)
    with django_assert_num_queries(1):
        found = selectors.find_match(match.pk)
        assert list(map(columns, found.players)) == list(map(columns, expected.players))
    assert repr(columns(found)) == repr(columns(expected))
    assert found.service_seen == expected.service_seen


@pytest.mark.parametrize("key", [0, -1, 2**63 - 1, 2**63, 10**40])
def test_a_lookup_finds_nothing_for_an_unknown_number(db, key):
    assert selectors.find_match(key) is None


def test_a_lookup_takes_its_value_as_text_and_not_as_sql(db, rf):
    def token_of(secret):
        return BearerAuthentication().authenticate(rf.get("/", HTTP_AUTHORIZATION=f"Bearer {secret}"))[1]

    Token.objects.create(user=make_player().user, digest=digest_of("50% o'clock"))
    assert token_of("50% o'clock").digest == digest_of("50% o'clock")
    with pytest.raises(AuthenticationFailed):
        token_of("' OR ''='")


def test_a_lookup_will_not_lock_outside_a_transaction(transactional_db):
    with transaction.atomic(), pytest.raises(Missing):
        selectors.match_by_id(0, lock=True)
    with pytest.raises(AssertionError):
        selectors.match_by_id(0, lock=True)


def test_insert_stores_more_rows_than_one_statement_holds(db):
    match = make_match(ready=False)
    with writing(match.pk) as draft:
        draft.add(TimeAdded(0, seconds) for seconds in range(1, 452))
    stored = selectors.log(match.pk).values_list("seq", "at", "data")
    assert list(stored) == [(row.seq, row.at, row.data) for row in draft.rows]


def test_update_writes_the_named_columns_of_its_own_row(db):
    match, other = make_match(), make_match()
    with writing(match.pk) as draft:
        draft.add([TimeAdded(0, 1)])
        draft.columns |= {"player1": make_player(), "prune_at": timezone.now()}
        draft.match.event = "Not named"
    stored = Match.objects.get(pk=match.pk)
    assert (stored.seq, stored.player1) == (match.seq + 1, draft.columns["player1"])
    assert (stored.prune_at, stored.event) == (draft.columns["prune_at"], match.event)
    assert columns(Match.objects.get(pk=other.pk)) == columns(other)
