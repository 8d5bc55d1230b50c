from django.apps.registry import Apps
from django.db import migrations, models
from django.utils import timezone


def wake_running_events(apps: Apps, _schema_editor: object) -> None:
    """Their next advance reads every pairing, and so fills in the new columns."""
    running = apps.get_model("brackets", "Tournament").objects.filter(status="running", advance_due=None)
    running.update(advance_due=timezone.now())


class Migration(migrations.Migration):
    dependencies = [
        ("brackets", "0006_folded_names"),
        ("matches", "0004_clock_steps"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="pairing",
            name="pairing_by_event",
        ),
        migrations.AddField(
            model_name="pairing",
            name="bye0",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="pairing",
            name="bye1",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="pairing",
            name="feeder0",
            field=models.CharField(blank=True, max_length=24, null=True),
        ),
        migrations.AddField(
            model_name="pairing",
            name="feeder1",
            field=models.CharField(blank=True, max_length=24, null=True),
        ),
        migrations.AddField(
            model_name="tournament",
            name="advance_from",
            field=models.JSONField(blank=True, null=True),
        ),
        migrations.AddIndex(
            model_name="pairing",
            index=models.Index(fields=["tournament", "status", "match"], name="pairing_by_event_and_match"),
        ),
        migrations.AddIndex(
            model_name="pairing",
            index=models.Index(fields=["stage", "key"], name="pairing_by_key"),
        ),
        migrations.AddIndex(
            model_name="pairing",
            index=models.Index(
                condition=models.Q(("feeder0__isnull", False)),
                fields=["stage", "feeder0"],
                name="pairing_fed_first",
            ),
        ),
        migrations.AddIndex(
            model_name="pairing",
            index=models.Index(
                condition=models.Q(("feeder1__isnull", False)),
                fields=["stage", "feeder1"],
                name="pairing_fed_second",
            ),
        ),
        migrations.AddIndex(
            model_name="pairing",
            index=models.Index(fields=["tournament", "status", "opened_at"], name="pairing_by_opening"),
        ),
        migrations.AddIndex(
            model_name="pairing",
            index=models.Index(fields=["tournament", "status", "table"], name="pairing_by_table"),
        ),
        migrations.RunPython(wake_running_events, migrations.RunPython.noop),
    ]
