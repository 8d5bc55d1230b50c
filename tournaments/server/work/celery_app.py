from celery import Celery
from django.apps import apps


def make_app() -> Celery:
    """An app holds one choice of queues, so each worker thread of a process needs its own.

    Celery's Django fix-up is left out: it rebuilds the connection pool around tasks, and
    `tournaments.server.work.connections` does the part that we need.
    """
    app = Celery("crawford", fixups=[], set_as_current=False)
    app.config_from_object("django.conf:settings", namespace="CELERY")
    app.autodiscover_tasks(lambda: [config.name for config in apps.get_app_configs()])
    return app
