"""The whole site, with its streams and its heartbeat: `uvicorn config.asgi:application`."""

import os

from django.core.wsgi import get_wsgi_application

from config.cli import prepare_environment

prepare_environment(os.environ.get("DJANGO_SETTINGS_MODULE", "config.settings"))
_django = get_wsgi_application()

# These import models, so Django must be set up first.
from tournaments.server.web.front import Front  # noqa: E402
from tournaments.server.web.lifespan import Lifespan  # noqa: E402

application = Lifespan(Front(_django))
