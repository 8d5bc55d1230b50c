from django.apps import AppConfig


class BracketsConfig(AppConfig):
    name = "tournaments.brackets"
    label = "brackets"
    verbose_name = "Events"
