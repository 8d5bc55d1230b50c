from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("ratings", "0003_labels"),
    ]

    operations = [
        migrations.AddField(
            model_name="ledger",
            name="revision",
            field=models.BigIntegerField(default=0),
        ),
    ]
