"""The Celery app. Its settings are the `CELERY_` names in `config.settings`."""

from celery import Celery
from django.apps import apps


def make_app() -> Celery:
    """An app holds one choice of queues, so each worker thread of a process needs its own.

    Celery's Django fix-up is left out: it rebuilds the connection pool around tasks, and
    `config.work.connections` does the part that we need.
    """
    app = Celery("crawford", fixups=[], set_as_current=False)
    app.config_from_object("django.conf:settings", namespace="CELERY")
    app.autodiscover_tasks(lambda: [config.name for config in apps.get_app_configs()])
    return app


app = make_app()
app.set_default()
