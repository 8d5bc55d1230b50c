from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def seat_bots(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    players = apps.get_model("players", "Player").objects.using(schema_editor.connection.alias)
    for level in ("easy", "normal", "hard", "expert"):
        players.get_or_create(
            username=f"bot-{level}", defaults={"name": f"{level.title()} bot", "bot_level": level}
        )


class Migration(migrations.Migration):
    dependencies = [("players", "0001_initial")]
    operations = [migrations.RunPython(seat_bots, migrations.RunPython.noop)]
