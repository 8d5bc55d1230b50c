"""The Celery app. Its settings are the `CELERY_` names in `config.settings`."""

from tournaments.server.work.celery_app import make_app

app = make_app()
app.set_default()
