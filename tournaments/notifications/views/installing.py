"""What a phone needs to put the site on its home screen, and to show pushes while it is closed."""

from pathlib import Path

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

ICON_SIZES = (192, 512)
_WORKER = Path(__file__).parents[1] / "static/notifications/service-worker.js"


@require_safe
@cache_control(max_age=3600)
def manifest(request: HttpRequest) -> JsonResponse:
    icons = [
        {
            "src": static(f"notifications/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for size in ICON_SIZES
        for purpose in ("any", "maskable")
    ]
    described = {
        "id": "/",
        "name": "Crawford",
        "short_name": "Crawford",
        "description": _("Backgammon matches and tournaments."),
        "start_url": "/me/matches/",
        "scope": "/",
        "display": "standalone",
        "background_color": "#f6f3ec",
        "theme_color": "#1d5c4b",
        "icons": icons,
    }
    return JsonResponse(described, content_type="application/manifest+json")


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """A worker's scope is the folder that it is served from, so it cannot be under /static/."""
    return HttpResponse(_WORKER.read_bytes(), content_type="text/javascript")
