"""Serves the OpenAPI schema. Anyone may ask, and it takes a second to build, so a process builds it once."""

import threading
from functools import cache
from typing import Any

from django.conf import settings
from django.http import HttpResponse
from django.utils import translation
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.views import SpectacularAPIView
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request

_building = threading.Lock()


class SchemaView(SpectacularAPIView):
    schema = None  # it is no part of what it describes

    def get(self, request: Request, *args: Any, **kwargs: Any) -> HttpResponse:
        kind: Any = type(request.accepted_renderer)  # mypy does not know that a class is hashable
        with _building, translation.override(settings.LANGUAGE_CODE):  # all readers share one copy
            return HttpResponse(_rendered(kind), content_type=kind.media_type)


@cache
def _rendered(renderer: type[BaseRenderer]) -> Any:
    return renderer().render(_schema(), renderer_context={})


@cache
def _schema() -> Any:
    generator: Any = SchemaGenerator
    return generator().get_schema(public=True)
