from typing import Any

from rest_framework import serializers
from rest_framework.pagination import BasePagination
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param
from rest_framework.views import APIView

DEFAULT_LIMIT = 200
MAX_LIMIT = 1000
MAX_OFFSET = 10**9


class Window(serializers.Serializer[None]):
    limit = serializers.IntegerField(min_value=1, max_value=MAX_LIMIT, default=DEFAULT_LIMIT)
    offset = serializers.IntegerField(min_value=0, max_value=MAX_OFFSET, default=0)


class Pages(BasePagination):
    """Pages a queryset or a list as `{"results", "next"}`. It reads one row more instead of counting."""

    next_url: str | None = None

    def paginate_queryset(self, queryset: Any, request: Request, view: APIView | None = None) -> list[Any]:
        window = Window(data=request.query_params)
        window.is_valid(raise_exception=True)
        limit, offset = window.validated_data["limit"], window.validated_data["offset"]
        rows = list(queryset[offset : offset + limit + 1])
        if len(rows) > limit:
            self.next_url = replace_query_param(request.build_absolute_uri(), "offset", offset + limit)
        return rows[:limit]

    def get_paginated_response(self, data: Any) -> Response:
        return Response({"results": data, "next": self.next_url})

    def get_paginated_response_schema(self, schema: dict[str, Any]) -> dict[str, Any]:
        return {
            "type": "object",
            "required": ["results", "next"],
            "properties": {"results": schema, "next": {"type": "string", "format": "uri", "nullable": True}},
        }

    def get_schema_operation_parameters(self, view: APIView) -> list[dict[str, Any]]:
        bounds = {
            "limit": {"minimum": 1, "maximum": MAX_LIMIT, "default": DEFAULT_LIMIT},
            "offset": {"minimum": 0, "maximum": MAX_OFFSET, "default": 0},
        }
        return [
            {"name": name, "in": "query", "required": False, "schema": {"type": "integer", **schema}}
            for name, schema in bounds.items()
        ]
