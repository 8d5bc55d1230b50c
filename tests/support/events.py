"""Sets up tournaments on a running site through the API, and checks what they leave behind."""

_REPLAY = """
from tournaments.matches import selectors
for match in selectors.matches():
    rows = list(selectors.history(match))
    assert [row.seq for row, _ in rows] == list(range(1, match.seq + 1)), f"match {match.pk} has a gap"
    assert not rows or rows[-1][1] == match.stored_state(), f"match {match.pk} differs from its snapshot"
"""


def start_knock_out(organiser, slug, players=(), bots=0, preset="hypergammon"):
    """A hosted single-elimination event of 1-point matches. Hypergammon is the quickest game."""
    stages = [{"format": "single_elimination"}]
    organiser.post(
        "tournaments/",
        name=slug.title(),
        slug=slug,
        preset=preset,
        length=1,
        play="hosted",
        stages=stages,
    )
    for player in players:
        organiser.post(f"tournaments/{slug}/entries/", player=player.username)
    for _ in range(bots):
        organiser.post(f"tournaments/{slug}/entries/", bot="easy")
    organiser.post(f"tournaments/{slug}/start/")


def assert_one_champion(client, slug, entrants):
    """A finished knock-out: one winner, and one match for each entrant who was knocked out."""
    standings = client.all(f"tournaments/{slug}/standings/")
    assert [row["losses"] for row in standings] == [0] + [1] * (entrants - 1)
    assert [row["rank"] for row in standings[:2]] == [1, 2]
    played = [each for each in client.all(f"tournaments/{slug}/pairings/") if each["status"] == "finished"]
    assert len({each["match"] for each in played}) == len(played) == entrants - 1


def assert_acknowledged_actions_stand(client):
    """The events that each answer acknowledged are in the log now, and a move is the move that was sent."""
    assert client.acknowledged
    logs = {}
    for match_id, before, after, body in client.acknowledged:
        if match_id not in logs:
            logs[match_id] = client.all(f"matches/{match_id}/events/")
        events = logs[match_id][before:after]
        assert [event["seq"] for event in events] == list(range(before + 1, after + 1))
        if body["action"] == "move":
            assert next(event["play"] for event in events if event["type"] == "move") == body["play"]


def assert_logs_replay(site):
    site.shell(_REPLAY)
