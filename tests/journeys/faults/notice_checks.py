"""What must be true afterwards of notices and webhooks. Each check yields a sentence for each breach."""

from collections import Counter, defaultdict


def _due(evidence):
    """(account, kind, subject) for each notice that the events' own facts call for."""
    for event in evidence.events:
        for user in event["accounts"]:
            yield from (
                (user, kind, event["slug"]) for kind in ("entry.made", "event.started", "event.finished")
            )
        for pairing in (each for each in event["pairings"] if each["match"]):
            for user in pairing["accounts"]:
                yield user, "match.ready", pairing["match"]
                yield user, "result", pairing["id"]


def no_notice_is_lost(evidence):
    for user, kind, subject in Counter(_due(evidence)) - Counter(map(tuple, evidence.told["notices"])):
        yield f"account {user}: no {kind} for {subject}"


def none_is_doubled_or_for_a_change_that_rolled_back(evidence):
    """Besides what the faults cut off, each correction that the organiser previews is rolled back."""
    for user, kind, subject in Counter(map(tuple, evidence.told["notices"])) - Counter(_due(evidence)):
        yield f"account {user}: {kind} for {subject} was not due"
    for call in evidence.calls:
        if call.json["type"] == "pairing.corrected":
            yield f"{call.path}: a correction was sent"


def each_result_reached_its_webhook_under_one_id(evidence):
    """An organiser who had to repeat a request may have two webhooks at one address."""
    ids, bodies = defaultdict(set), defaultdict(set)
    for call in evidence.calls:
        bodies[call.headers["webhook-id"]].add(call.body)
        if call.json["type"] == "pairing.finished":
            ids[call.json["data"]["pairing"]["id"]].add(call.headers["webhook-id"])
    for event in evidence.events:
        for pairing in (each for each in event["pairings"] if each["match"]):
            if (found := len(ids[pairing["id"]])) != event["webhooks"]:
                yield f"pairing {pairing['id']}: it came under {found} ids, not {event['webhooks']}"
    yield from (f"{name}: it came with different bodies" for name, sent in bodies.items() if len(sent) > 1)
    if evidence.told["undelivered"]:
        yield f"deliveries: {evidence.told['undelivered']} were never taken"


NOTICE_CHECKS = (
    no_notice_is_lost,
    none_is_doubled_or_for_a_change_that_rolled_back,
    each_result_reached_its_webhook_under_one_id,
)
