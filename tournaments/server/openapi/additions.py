"""Adds to the OpenAPI schema what no view declares: the shape of errors, and the streams."""

import re
from typing import Any

from tournaments.server.streams.routes import ROUTES, Route

Schema = dict[str, Any]

ERROR: Schema = {
    "type": "object",
    "required": ["code", "detail"],
    "properties": {
        "code": {"type": "string", "description": "Stable, for programs."},
        "detail": {"type": "string", "description": "A sentence that a player understands."},
        "fields": {
            "type": "object",
            "description": "Where input was invalid: the reasons, by field.",
            "additionalProperties": {"type": "array", "items": {"type": "string"}},
        },
    },
}
REFUSED = (
    "Refused, and nothing has changed: 400 unreadable or illegal, 401 not signed in, 403 not yours, "
    "404 not found, 409 stale or forbidden by the present state, 413 too large, 429 too often."
)
MATCH_PARAMETERS = (
    ("header", "Last-Event-ID", "Start after this `seq`. A browser sends it when it reconnects."),
    ("query", "after", "The same, for a first connection."),
    ("query", "state", "With 1, a `state` frame with the whole match follows each batch of events."),
)


def complete(result: Schema, **_context: object) -> Schema:
    """A drf-spectacular post-processing hook."""
    result["paths"] |= {route.path: {"get": _stream(route)} for route in ROUTES}
    result["paths"] = dict(sorted(result["paths"].items()))
    result.setdefault("components", {}).setdefault("schemas", {})["Error"] = ERROR
    content = {"application/json": {"schema": {"$ref": "#/components/schemas/Error"}}}
    for operations in result["paths"].values():
        for operation in operations.values():
            operation["responses"].setdefault("4XX", {"description": REFUSED, "content": content})
    return result


def _stream(route: Route) -> Schema:
    subject = route.path.split("/")[3]
    parameters = [
        {
            "in": "path",
            "name": name,
            "required": True,
            "schema": {"type": "integer" if name == "id" else "string"},
        }
        for name in re.findall(r"\{(\w+)\}", route.path)
    ]
    if subject == "matches":
        parameters += [
            {"in": place, "name": name, "description": text, "schema": {"type": "integer", "minimum": 0}}
            for place, name, text in MATCH_PARAMETERS
        ]
    content = {"text/event-stream": {"schema": {"type": "string"}}}
    return {
        "operationId": f"{subject}_stream",
        "description": f"Server-sent events. {route.description}",
        "tags": [subject],
        "parameters": parameters,
        "security": [{"bearer": []}, {"cookieAuth": []}] if route.is_private else [{}],
        "responses": {"200": {"description": "A stream that stays open.", "content": content}},
    }
