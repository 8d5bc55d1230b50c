"""Numbers the namesakes of stored events, and finds from their logs who was entered by someone else."""

import re
from collections import defaultdict
from typing import Any

from django.db import migrations

from tournaments.core.folding import fold

PUTS_IN = ("enter", "late_entry", "substitute", "rejoin", "re_enter")
ACCEPTS = ("enter", "rejoin", "re_enter", "check_in", "last_chance", "report")


def fill(apps: Any, _editor: Any) -> None:
    proxy_entry = apps.get_model("brackets", "ProxyEntry")
    for tournament in apps.get_model("brackets", "Tournament").objects.all():
        entries = list(tournament.entries.select_related("player").order_by("pk"))
        _number_namesakes(entries)
        proxy_entry.objects.bulk_create(proxy_entry(**row) for row in _proxies(tournament, entries))


def _number_namesakes(entries: list[Any]) -> None:
    players: defaultdict[str, dict[int, int]] = defaultdict(dict)
    for entry in entries:
        same = players[fold(entry.player.name)]
        same.setdefault(entry.player_id, len(same) + 1)
    for entry in entries:
        if len(same := players[fold(entry.player.name)]) > 1:
            entry.namesake = same[entry.player_id]
            entry.save(update_fields=["namesake"])


def _proxies(tournament: Any, entries: list[Any]) -> list[dict[str, Any]]:
    accounts = {entry.player_id: entry for entry in entries if entry.player.user_id}
    found: dict[int, dict[str, Any]] = {}
    for record in tournament.audit.filter(action__in=PUTS_IN + ACCEPTS).exclude(actor=None).order_by("pk"):
        for player in accounts.keys() & map(int, re.findall(r" (\d+):", record.mentions)):
            entry = accounts[player]
            if record.actor_id != entry.player.user_id and record.action in PUTS_IN:
                who = {"entry": entry, "player_id": player, "by_id": record.actor_id}
                found.setdefault(player, {**who, "created_at": record.created_at})
            elif record.actor_id == entry.player.user_id and record.action in ACCEPTS:
                found.pop(player, None)
    return list(found.values())


class Migration(migrations.Migration):
    dependencies = [("brackets", "0004_trusted_entries")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
