from importlib import import_module

from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "config"
    label = "config"

    def ready(self) -> None:
        # Every process that can enqueue a task must have our Celery app as its default one.
        import_module("config.celery")
