from importlib import import_module

from django.apps import AppConfig
from django.contrib.admin.apps import AdminConfig


class SiteConfig(AppConfig):
    """Holds the commands, the base template and the shared static files."""

    name = "config"
    label = "config"

    def ready(self) -> None:
        # Every process that can enqueue a task must have our Celery app as its default one.
        import_module("config.celery")


class DeskAdminConfig(AdminConfig):
    """Django's admin, open to whoever has a role in an event."""

    default_site = "tournaments.brackets.admin_site.DeskSite"
