from typing import Any

from django.db import migrations

NO_CUBE = {"cube": False, "crawford": False}
PRESETS: list[tuple[str, str, str, dict[str, Any]]] = [
    ("standard", "Standard", "Backgammon with the doubling cube.", {}),
    ("no-cube", "No cube", "Backgammon without doubling. Gammons count.", NO_CUBE),
    ("quick", "Quick", "One game, worth 1, 2 or 3.", {**NO_CUBE, "goal": "single", "length": 1}),
    ("tournament", "Tournament", "A longer match, on the clock.", {"length": 7, "delay": 12, "reserve": 120}),
    (
        "money",
        "Money",
        "A set number of games with the Jacoby rule. No stakes are handled.",
        {"goal": "games", "length": 5, "crawford": False, "jacoby": True},
    ),
    ("nackgammon", "Nackgammon", "Four back checkers make a longer fight.", {"games": "nackgammon"}),
    ("hypergammon", "Hypergammon", "Three checkers each, and over in minutes.", {"games": "hypergammon"}),
    (
        "acey-deucey",
        "Acey-Deucey",
        "All checkers start off the board, and a 1-2 is the best roll.",
        {**NO_CUBE, "games": "acey-deucey", "gammons": False},
    ),
    ("plakoto", "Plakoto", "Lone checkers are pinned, not hit.", {**NO_CUBE, "games": "plakoto"}),
    (
        "fevga",
        "Fevga",
        "Both run the same way, and one checker holds a point.",
        {**NO_CUBE, "games": "fevga"},
    ),
    (
        "tavli",
        "Tavli",
        "Portes, Plakoto and Fevga in turn.",
        {**NO_CUBE, "games": "portes plakoto fevga", "length": 5},
    ),
]


def add_presets(apps: Any, schema_editor: Any) -> None:
    for slug, name, description, rules in PRESETS:
        defaults = {"name": name, "description": description, **rules}
        apps.get_model("matches", "Preset").objects.get_or_create(slug=slug, defaults=defaults)


class Migration(migrations.Migration):
    dependencies = [("matches", "0001_initial")]
    operations = [migrations.RunPython(add_presets, migrations.RunPython.noop)]
