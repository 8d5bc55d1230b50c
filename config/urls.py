from django.contrib import admin
from django.urls import include, path
from drf_spectacular.views import SpectacularSwaggerSplitView

from tournaments.core import script_texts
from tournaments.public.rulebook.views import rules
from tournaments.server.openapi.view import SchemaView
from tournaments.server.operations.health import healthz
from tournaments.server.operations.metrics import Metrics
from tournaments.server.web import errors

_SHARED = ("players", "tournaments.matches", "tournaments.transcripts", "tournaments.ratings")
WITH_ROUTES = (
    *_SHARED,
    "tournaments.clubs",
    "tournaments.analysis",
    "tournaments.brackets",
    "tournaments.rosters",
    "tournaments.seasons",
    "tournaments.festivals",
    "tournaments.prizes",
    "tournaments.forecasts",
    "tournaments.fair_play",
    "tournaments.uploads",
    "tournaments.notifications",
)
WITH_PAGES = (*_SHARED, "tournaments.analysis", "tournaments.notifications", "tournaments.public")

urlpatterns = [
    *(path("api/v1/", include(f"{app}.api.urls")) for app in WITH_ROUTES),
    path("api/schema/", SchemaView.as_view(), name="schema"),
    path("api/docs/", SpectacularSwaggerSplitView.as_view(url_name="schema"), name="api-docs"),
    path("healthz", healthz, name="healthz"),
    path("metrics", Metrics.as_view(), name="metrics"),
    path("admin/", admin.site.urls),
    path("i18n/texts.js", script_texts.catalogue, name="script-texts"),
    path("rules/", rules, name="rules"),
    *(path("", include(f"{app}.urls")) for app in WITH_PAGES),
]

handler400 = errors.bad_request
handler404 = errors.not_found
handler500 = errors.server_error
