"""Gives each player who was entered by name to the organiser who made them."""

import re
from typing import Any

from django.db import migrations

MAKING = ("enter", "late_entry", "substitute")


def find_keepers(apps: Any, _editor: Any) -> None:
    """The log knows who typed a name, even if the event has changed hands or the entry has."""
    players = apps.get_model("players", "Player").objects.filter(user=None, username__startswith="entrant-")
    keepers: dict[int, int | None] = {}
    log = apps.get_model("brackets", "AuditRecord").objects.filter(action__in=MAKING).order_by("pk")
    for mentions, actor, is_administrator, owner in log.values_list(
        "mentions", "actor", "actor__is_superuser", "tournament__owner"
    ):
        for pk in re.findall(r" ([0-9]+):", mentions):
            keepers.setdefault(int(pk), owner if is_administrator or actor is None else actor)
    entries = apps.get_model("brackets", "Entry").objects.order_by("pk")
    for pk, owner in entries.values_list("player", "tournament__owner"):
        keepers.setdefault(pk, owner)
    custody = apps.get_model("clubs", "Custody")
    custody.objects.bulk_create(
        [custody(player_id=pk, organiser_id=keepers.get(pk)) for pk in players.values_list("pk", flat=True)],
        ignore_conflicts=True,
    )


class Migration(migrations.Migration):
    dependencies = [("clubs", "0002_members"), ("brackets", "0008_belonging")]

    operations = [migrations.RunPython(find_keepers, migrations.RunPython.noop)]
