"""The project: its settings, its routes, its Celery app, its ASGI entry and the `crawford` command."""
