from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class FairPlayConfig(AppConfig):
    name = "tournaments.fair_play"
    verbose_name = _("Fair play")
