from collections.abc import Mapping
from typing import Any

import orjson
from rest_framework.renderers import JSONRenderer
from rest_framework.utils.encoders import JSONEncoder

# Dates, and whatever else is not plain JSON, are still written DRF's way.
_OPTIONS = orjson.OPT_NON_STR_KEYS | orjson.OPT_PASSTHROUGH_DATETIME | orjson.OPT_PASSTHROUGH_DATACLASS
_as_plain = JSONEncoder().default


class Json(JSONRenderer):
    """DRF's answer, for less CPU. A move's holds every legal play with its position."""

    def render(
        self,
        data: Any,
        accepted_media_type: str | None = None,
        renderer_context: Mapping[str, Any] | None = None,
    ) -> bytes:
        try:
            return b"" if data is None else orjson.dumps(data, _as_plain, _OPTIONS)
        except TypeError:  # a number past 64 bits
            return bytes(super().render(data, accepted_media_type, renderer_context))
