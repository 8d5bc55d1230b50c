import pytest
from django.template import Context, Template

from engine.notation import mat
from engine.notation.mat import MAX_FILE_BYTES
from players.services.closing import close_account
from tests.engine.notation.samples import real_files
from tests.matches.factories import assert_replays, make_match, terms_of
from tests.players.factories import make_player
from tournaments.core.refusals import Invalid, TooLarge
from tournaments.matches import selectors
from tournaments.transcripts.services import import_match, read_match

pytestmark = pytest.mark.django_db

FILE = b"""; [Event "League"]
 3 point match
 Game 1
 <b>Ann : 0                     Ben : 0
  1) 31: 8/5 6/4                65: 24/13
  2)  Doubles => 2               Takes
      Wins 4 points and the match
"""


def imported(data, **options):
    return import_match(read_match(data), (make_player(), make_player()), **options)


def links(match):
    return Template("{% load transcripts %}{% transcript_links match %}").render(Context({"match": match}))


def test_a_file_becomes_a_finished_match_with_its_warnings(api):
    match = imported(FILE, round_name="Round 2")
    shown = api.get(f"/api/v1/matches/{match.pk}/").json()
    assert (shown["kind"], shown["status"], shown["score"], shown["winner"]) == (
        "imported",
        "finished",
        [3, 0],
        0,
    )
    assert (shown["event"], shown["round"]) == ("League", "Round 2")
    report = api.get(f"/api/v1/matches/{match.pk}/transcript/").json()
    assert report["names"] == ["<b>Ann", "Ben"]
    assert [(warning["game"], warning["line"]) for warning in report["warnings"]] == [(1, 5)]
    assert_replays(match)


def test_a_closed_accounts_name_leaves_the_report(api):
    match = imported(FILE.replace(b"<b>Ann", b"Annika"))
    close_account(match.player0.user)
    answer = api.get(f"/api/v1/matches/{match.pk}/transcript/")
    assert answer.json()["names"] == ["a former player", "Ben"]
    assert "Annika" not in answer.text


def test_an_imported_match_is_analysed_like_a_hosted_one(api, worker):
    match = imported(FILE)
    worker.drain(skip=())
    analysis = api.get(f"/api/v1/matches/{match.pk}/analysis/").json()
    assert analysis["status"] == "done"
    assert analysis["pr"][0] > 50  # doubled at once, after a poor play


def test_the_match_page_lists_the_warnings_as_text():
    page = links(imported(FILE))
    assert "Game 1, line 5: an illegal play by &lt;b&gt;Ann" in page
    assert "<b>" not in page


def test_a_hosted_match_offers_the_downloads_that_fit_and_has_no_report(api):
    match = make_match(terms_of("fevga"))
    assert ("export.mat" in links(match), "export.json" in links(match)) == (False, True)
    assert api.get(f"/api/v1/matches/{match.pk}/transcript/").status_code == 404


def test_an_unfinished_file_is_stored_and_exported_without_a_winner(api):
    match = imported(FILE[: FILE.index(b"      Wins")])
    again = mat.read_match(api.get(f"/api/v1/matches/{match.pk}/export.mat").content)
    assert (match.winner, again.finished, len(again.warnings)) == (None, False, 1)


@pytest.mark.parametrize(
    ("data", "refusal"),
    [(b"\x89PNG\r\n\x1a\n\0\0", Invalid), (FILE.ljust(MAX_FILE_BYTES + 1), TooLarge)],
    ids=["binary", "large"],
)
def test_a_bad_file_is_a_refusal(data, refusal):
    with pytest.raises(refusal):
        read_match(data)


def test_real_files_with_faults_are_stored_whole_and_replay(api):
    for row in (row for row in real_files() if row["must_warn_of"]):
        replay = read_match(row["data"])
        match = import_match(replay, (make_player(), make_player()))
        assert match.score == replay.score
        assert selectors.engine_events(match)[: len(replay.events)] == list(replay.events)
        assert api.get(f"/api/v1/matches/{match.pk}/replay/").status_code == 200
        assert_replays(match)
