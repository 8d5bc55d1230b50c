from django.contrib import admin
from django.urls import include, path
from drf_spectacular.views import SpectacularSwaggerSplitView

from config.api.schema_view import SchemaView
from config.operations.health import healthz
from config.operations.metrics import Metrics
from config.rulebook.views import rules
from config.web import errors

APPS = (
    "players",
    "tournaments.matches",
    "tournaments.transcripts",
    "tournaments.analysis",
    "tournaments.ratings",
    "tournaments.brackets",
)

urlpatterns = [
    *(path("api/v1/", include(f"{app}.api.urls")) for app in APPS),
    path("api/schema/", SchemaView.as_view(), name="schema"),
    path("api/docs/", SpectacularSwaggerSplitView.as_view(url_name="schema"), name="api-docs"),
    path("healthz", healthz, name="healthz"),
    path("metrics", Metrics.as_view(), name="metrics"),
    path("admin/", admin.site.urls),
    path("rules/", rules, name="rules"),
    *(path("", include(f"{app}.urls")) for app in APPS),
]

handler400 = errors.bad_request
handler404 = errors.not_found
handler500 = errors.server_error
