from django.apps.registry import Apps
from django.db import migrations

from tournaments.core.searching import FoldedName, fold_stored_names


def fill(apps: Apps, _editor: object) -> None:
    fold_stored_names(apps.get_model("players", "Player").objects.all())


class Migration(migrations.Migration):
    dependencies = [("players", "0002_bots")]

    operations = [
        migrations.AddField("player", "folded", FoldedName(default="", editable=False)),
        migrations.RunPython(fill, migrations.RunPython.noop),
    ]
