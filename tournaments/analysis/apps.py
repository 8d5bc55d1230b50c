from django.apps import AppConfig


class AnalysisConfig(AppConfig):
    name = "tournaments.analysis"
    label = "analysis"
