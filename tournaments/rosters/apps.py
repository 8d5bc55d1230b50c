from django.apps import AppConfig


class RostersConfig(AppConfig):
    name = "tournaments.rosters"
    label = "rosters"
