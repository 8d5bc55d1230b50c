"""Prints what the database holds, as JSON. It runs inside the installation, through `crawford shell`."""

import json

from tournaments.brackets.models import AuditRecord, Pairing, Tournament
from tournaments.brackets.selectors.specs import forecast
from tournaments.matches import presenting, selectors
from tournaments.notifications.models import Delivery, Notice


def print_all():
    matches = [_match(match) for match in selectors.matches().order_by("pk")]
    events = [_event(event) for event in Tournament.objects.order_by("pk")]
    print(json.dumps({"matches": matches, "events": events, "told": _told()}))


def _told():
    """Each notice as (account, kind, subject). Nudges and the desk's notes depend on chance."""
    pairings = dict(AuditRecord.objects.values_list("pk", "pairing"))

    def subject(notice):
        number = int(notice.key.split(":")[1])
        return {"match.ready": number, "result": pairings.get(number)}.get(
            notice.kind, notice.tournament.slug
        )

    notices = Notice.objects.exclude(kind__in=("match.waiting", "desk.note")).select_related("tournament")
    return {
        "notices": [(each.user_id, each.kind, subject(each)) for each in notices],
        "undelivered": Delivery.objects.exclude(status=Delivery.Status.DELIVERED).count(),
    }


def _accounts(entries):
    return [entry.player.user_id for entry in entries if entry.player.user_id]


def _match(match):
    return {
        "id": match.pk,
        "seq": match.seq,
        "ending": match.ending,
        "bots": [player.is_bot for player in match.players],
        "log": [presenting.event(row) for row in selectors.log(match.pk)],
        "replays": _replays(match),
    }


def _replays(match):
    try:
        tables = [table for _, table in selectors.history(match)]
        stored = match.stored_state()
    except Exception:  # a log that makes no sense can fail in any way
        return False
    if not tables:
        return match.seq == 0
    state = tables[-1].state
    columns = (match.score, match.winner, match.to_act)
    return tables[-1] == stored and columns == (state.score, state.winner, state.to_act)


def _event(event):
    [expected] = forecast(event)
    return {
        "slug": event.slug,
        "status": event.status,
        "format": event.stages.get().settings.format,
        "accounts": _accounts(event.entries.all()),
        "webhooks": event.webhooks.count(),
        "most_matches": expected.matches[1],
        "pairings": [_pairing(pairing) for pairing in Pairing.objects.filter(tournament=event)],
    }


def _pairing(pairing):
    return {
        "id": pairing.pk,
        "round": [pairing.section, pairing.round],
        "status": pairing.status,
        "entries": pairing.entry_ids,
        "accounts": _accounts(pairing.entries),
        "match": pairing.match_id,
        "results": pairing.results.count(),
    }
