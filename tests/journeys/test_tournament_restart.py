"""Whole tournaments on real processes: killed and restarted on SQLite, and on PostgreSQL with Redis."""

import re

from tests.support import events
from tests.support.processes import wait_for


def play_a_little(player, actions):
    goal = len(player.acknowledged) + actions
    wait_for(lambda: player.step_all() or len(player.acknowledged) >= goal, "a few moves", timeout=300)


def test_a_killed_server_loses_no_move_and_finishes_the_event_unaided(server):
    anna = server.player("anna")
    events.start_knock_out(server.organiser(), "cup", [anna], bots=3, preset="standard")
    for _ in range(2):
        play_a_little(anna, 3)
        assert anna.get("tournaments/cup/")["status"] == "running"
        server.web.kill()
        server.start()
    anna.play_tournament("cup")
    events.assert_one_champion(anna, "cup", entrants=4)
    events.assert_acknowledged_actions_stand(anna)
    events.assert_logs_replay(server)


def test_a_tournament_on_postgres_redis_and_a_prefork_worker(cluster):
    anna = cluster.player("anna")
    organiser = cluster.organiser()
    events.start_knock_out(organiser, "open", [anna], bots=5)
    with cluster.client().stream("tournaments/open/stream/") as frames:
        play_a_little(anna, 1)
        anna.play_tournament("open")
        assert next(frames)["data"]["type"] in {"changed", "score"}
    events.assert_one_champion(anna, "open", entrants=6)
    events.assert_acknowledged_actions_stand(anna)
    events.assert_logs_replay(cluster)
    analysis = f"matches/{anna.acknowledged[0][0]}/analysis/"
    wait_for(
        lambda: all(pr is not None for pr in anna.get(analysis).get("pr") or [None]), "analysis", 300, 0.5
    )
    assert cluster.health().json()["status"] == "ok"
    assert "Traceback" not in cluster.logs
    assert anna.token not in cluster.logs


def test_the_demo_starts_a_bot_tournament_and_a_restart_keeps_everything(site):
    web = site.add_web("--demo").start()
    username, password = re.search(r"Organiser: +(\S+)\nPassword: +(\S+)", web.output).groups()
    organiser = site.client().sign_in(username, password)
    events = organiser.all("tournaments/")
    event = events[-1]  # the club's follow it
    assert f"{web.url}/tournaments/{event['slug']}/" in web.output

    def played():
        pairings = organiser.all(f"tournaments/{event['slug']}/pairings/")
        return sum(organiser.get(f"matches/{each['match']}/")["seq"] for each in pairings if each["match"])

    before = wait_for(played, "the bots to sit down", interval=0.3)
    web.restart()
    assert f"Password:  {password}" in web.output
    assert [each["slug"] for each in organiser.all("tournaments/")] == [each["slug"] for each in events]
    wait_for(lambda: played() > before + 20, "the bots to play on", interval=0.3)
