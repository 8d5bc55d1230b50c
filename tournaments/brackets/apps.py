from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class BracketsConfig(AppConfig):
    name = "tournaments.brackets"
    label = "brackets"
    verbose_name = _("Events")
