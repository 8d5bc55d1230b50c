"""What must be true afterwards. Each check takes the `Evidence` and yields a sentence for each breach."""

from collections import Counter
from dataclasses import dataclass

#: Events that only a seat's own request can cause. A roll may be the server's.
_REQUESTED = {"ready", "move"}


@dataclass
class Evidence:
    """`matches` and `events` are as `records.py` prints them. The rest is what the players noted."""

    matches: list
    events: list
    acknowledged: list
    in_doubt: set
    #: For `notice_checks`: what `records.py` prints of them, and each call that the receiver heard.
    told: dict
    calls: list


def acknowledged_actions_are_logged_once(evidence):
    """Each answer's events stand in the log as given, and the log holds no action that nobody sent."""
    logged = {(match["id"], event["seq"]): event for match in evidence.matches for event in match["log"]}
    answered = Counter()
    for match_id, events in evidence.acknowledged:
        for event in events:
            answered[match_id, event["seq"]] += 1
            if logged.get((match_id, event["seq"])) != event:
                yield f"match {match_id}: event {event['seq']} was acknowledged, and is lost or changed"
    for (match_id, seq), times in answered.items():
        if times > 1:
            yield f"match {match_id}: event {seq} was acknowledged {times} times"
    for match in evidence.matches:
        for seq in _unexplained(match, answered, evidence.in_doubt):
            yield f"match {match['id']}: event {seq} is an action that nobody sent"


def _unexplained(match, answered, in_doubt):
    """A request that got no answer explains one event: its seat's first action after the seq that it bore."""
    for seat in (seat for seat, is_bot in enumerate(match["bots"]) if not is_bot):
        own = [each["seq"] for each in match["log"] if each["type"] in _REQUESTED and each["seat"] == seat]
        sent_at = [seq for *whose, seq in in_doubt if whose == [match["id"], seat]]
        explained = {next((seq for seq in own if seq > at), None) for at in sent_at}
        yield from (seq for seq in own if (match["id"], seq) not in answered and seq not in explained)


def logs_replay_to_their_snapshots(evidence):
    for match in evidence.matches:
        if [event["seq"] for event in match["log"]] != list(range(1, match["seq"] + 1)):
            yield f"match {match['id']}: its log does not run from 1 to {match['seq']}"
        elif not match["replays"]:
            yield f"match {match['id']}: its log does not replay to its snapshot"


def no_pairing_is_doubled(evidence):
    """One pairing a player a round, one match and one result a pairing, and no more than the format has."""
    paired = set()
    for event in evidence.events:
        played = [pairing for pairing in event["pairings"] if pairing["match"]]
        paired.update(pairing["match"] for pairing in played)
        if len(played) > event["most_matches"]:
            yield f"{event['slug']}: {len(played)} matches, of at most {event['most_matches']}"
        seats = Counter((entry, *pairing["round"]) for pairing in played for entry in pairing["entries"])
        for (entry, section, number), times in seats.items():
            if times > 1:
                yield f"{event['slug']}: entry {entry} is paired {times} times in {section} round {number}"
        for pairing in played:
            if pairing["results"] > 1:
                yield f"{event['slug']}: pairing {pairing['id']} has {pairing['results']} results"
    for match in evidence.matches:
        if match["id"] not in paired:
            yield f"match {match['id']}: it belongs to no pairing"


def nobody_lost_on_time(evidence):
    """Players move as soon as they can, so only an outage could end a match other than at the board."""
    for match in evidence.matches:
        if match["ending"] not in ("played", ""):
            yield f"match {match['id']}: it ended as {match['ending']!r}"


def events_finished_unaided(evidence):
    for event in evidence.events:
        undecided = [each for each in event["pairings"] if each["status"] not in ("finished", "bye", "void")]
        if event["status"] != "finished" or undecided:
            yield f"{event['slug']}: it is {event['status']}, with {len(undecided)} pairings undecided"


CHECKS = (
    acknowledged_actions_are_logged_once,
    logs_replay_to_their_snapshots,
    no_pairing_is_doubled,
    nobody_lost_on_time,
    events_finished_unaided,
)
