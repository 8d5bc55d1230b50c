from typing import Any

from django.db import migrations


def add_preset(apps: Any, _editor: Any) -> None:
    """Only on a new site. One that is in use goes on offering its players what it did."""
    if apps.get_model("players", "User").objects.exists():
        return
    slow = {"name": "Slow", "description": "A day for each move. Play when it suits you.", "move_hours": 24}
    apps.get_model("matches", "Preset").objects.get_or_create(slug="slow", defaults=slow)


class Migration(migrations.Migration):
    dependencies = [("matches", "0006_slow_matches")]
    operations = [migrations.RunPython(add_preset, migrations.RunPython.noop)]
