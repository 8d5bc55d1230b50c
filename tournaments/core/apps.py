from django.apps import AppConfig
from django.utils.translation import gettext

from engine.rules import words
from tournaments.core.numbers import grouped


class CoreConfig(AppConfig):
    name = "tournaments.core"

    def ready(self) -> None:
        words.speak_through(gettext, grouped)
