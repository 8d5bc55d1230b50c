from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class SeasonsConfig(AppConfig):
    name = "tournaments.seasons"
    label = "seasons"
    verbose_name = _("Seasons")
