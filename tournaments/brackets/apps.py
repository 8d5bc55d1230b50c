from django.apps import AppConfig
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.core.numbers import grouped
from tournaments.formats import words


class BracketsConfig(AppConfig):
    name = "tournaments.brackets"
    label = "brackets"
    verbose_name = _("Events")

    def ready(self) -> None:
        from tournaments.brackets.selectors.seat_labels import seat_labels  # noqa: PLC0415
        from tournaments.matches.naming import labels_wanted  # noqa: PLC0415

        labels_wanted.connect(seat_labels)
        words.speak_through(gettext, grouped)
