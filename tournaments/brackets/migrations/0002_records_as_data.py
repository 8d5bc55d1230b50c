from django.db import migrations, models


def _as_data(model: str) -> list[migrations.operations.base.Operation]:
    """A sentence that is already stored stays in its column, and is shown as it was written."""
    return [
        migrations.AddField(model, "what", models.CharField(blank=True, max_length=40)),
        migrations.AddField(model, "params", models.JSONField(blank=True, default=dict)),
    ]


class Migration(migrations.Migration):
    dependencies = [("brackets", "0001_initial")]

    operations = [
        *_as_data("auditrecord"),
        *_as_data("note"),
        migrations.AddField("tournament", "revision", models.PositiveBigIntegerField(default=0)),
    ]
