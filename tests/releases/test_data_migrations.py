"""What the migrations work out from the rows of 1.0.0."""

import sqlite3
from contextlib import closing

import pytest

from tests.releases.fixture import Fixture, database_of
from tests.support.site import Site

FIRST = Fixture("1.0.0")
ORGANISER, ANA, BEN, CLEO = (1, 5), (2, 6), (3, 7), (4, 8)  # each an account's id and its player's

#: In each of these events the organiser entered ana, ben, cleo and dimitri. Then who did what, about whom.
LATER = {
    1: [(ANA, "check_in", ANA), (ORGANISER, "check_in", BEN), (ANA, "report", CLEO)],
    2: [(ANA, "check_in", ANA), (ORGANISER, "rejoin", ANA), (BEN, "withdraw", BEN)],
}


def rows(site, sql, *values):
    with closing(sqlite3.connect(database_of(site))) as database, database:
        return database.execute(sql, values).fetchall()


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("upgraded"))
    FIRST.unpack(site)
    for username, name in (("ben", "Zoë Holt"), ("dimitri", "ZOE  HOLT")):
        rows(site, "UPDATE players_player SET name = ? WHERE username = ?", name, username)
    rows(site, "UPDATE brackets_tournament SET name = 'Coupe d''Été' WHERE id = 1")
    rows(site, "DELETE FROM brackets_auditrecord WHERE action = 'report'")
    for event, records in LATER.items():
        for (account, _), action, (_, player) in records:
            rows(
                site,
                "INSERT INTO brackets_auditrecord (tournament_id, actor_id, actor_name, action, text,"
                " mentions, reason, created_at) VALUES (?, ?, '', ?, 'Who did.', ?, '', '2026-12-26 10:00')",
                *(event, account, action, f" {player}:0-3"),
            )
    site.run("migrate")
    return site


def entered_by_others(site, event):
    sql = """SELECT p.username, x.by_id, x.status FROM brackets_proxyentry x
             JOIN brackets_entry e ON e.id = x.entry_id AND e.player_id = x.player_id
             JOIN players_player p ON p.id = x.player_id WHERE e.tournament_id = ? ORDER BY 1"""
    found = rows(site, sql, event)
    assert {row[1:] for row in found} <= {(ORGANISER[0], "open")}
    return [row[0] for row in found]


def test_an_entry_that_someone_else_made_can_be_disowned_until_its_owner_has_used_it(upgraded):
    assert entered_by_others(upgraded, 1) == ["ben", "cleo", "dimitri"]


def test_being_brought_back_by_someone_else_counts_as_being_entered(upgraded):
    assert entered_by_others(upgraded, 2) == ["ana", "ben", "cleo", "dimitri"]


def test_namesakes_are_numbered_in_the_order_of_entry(upgraded):
    sql = "SELECT namesake FROM brackets_entry WHERE tournament_id = 1 ORDER BY id"
    assert rows(upgraded, sql) == [(0,), (1,), (0,), (2,)]


def test_stored_names_can_be_searched_for(upgraded):
    assert rows(upgraded, "SELECT folded FROM players_player WHERE id = ?", BEN[1]) == [("zoe holt",)]
    [(folded,)] = rows(upgraded, "SELECT folded FROM brackets_tournament WHERE id = 1")
    assert (folded[:5], folded[-3:]) == ("coupe", "ete")


def test_players_without_accounts_arrive_with_whoever_made_them_and_all_their_results(tmp_path):
    """Cleo, who has rated results, becomes a second such player. Every event has since been handed to Ana."""
    site, zoe = Site(tmp_path), 10
    FIRST.unpack(site)
    rows(site, "UPDATE players_player SET user_id = NULL, username = 'entrant-1' WHERE id = ?", CLEO[1])
    rows(site, "UPDATE brackets_tournament SET owner_id = ?", ANA[0])
    rows(site, "UPDATE players_user SET is_superuser = 0")
    results = "SELECT result_id, rating FROM ratings_change WHERE player_id = ?"
    before = rows(site, results, CLEO[1])
    site.run("migrate")
    kept = rows(site, "SELECT player_id, organiser_id, club_id FROM clubs_custody ORDER BY 1")
    assert kept == [(CLEO[1], ORGANISER[0], None), (zoe, ORGANISER[0], None)]
    assert before and rows(site, results, CLEO[1]) == before


def test_a_record_keeps_its_words(upgraded):
    sql = "SELECT text, what FROM brackets_auditrecord WHERE action = 'correct'"
    assert rows(upgraded, sql) == [("Semi-final: was cleo beat ana; now ana beat cleo.", "")]


def test_a_restored_backup_goes_through_the_same_migrations(tmp_path):
    site = Site(tmp_path)
    site.run("restore", FIRST.backup)
    assert entered_by_others(site, 1) == ["ana", "ben", "cleo", "dimitri"]
    assert rows(site, "SELECT folded FROM players_player WHERE name = 'Zoë Müller'") == [("zoe muller",)]
    without_accounts = "SELECT id FROM players_player WHERE user_id IS NULL"
    assert rows(site, f"SELECT id FROM brackets_proxyentry WHERE player_id IN ({without_accounts})") == []
