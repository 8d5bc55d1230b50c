"""The Celery app. Its settings are the `CELERY_` names in `config.settings`."""

from celery import Celery

app = Celery("crawford")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
app.set_default()
