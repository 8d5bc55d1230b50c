"""A list that is the same for every caller is made once for each edition, and answers 304 meanwhile."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.http import HttpResponseBase
from django.utils.cache import get_conditional_response
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.core.shared_pages import etag_of, name_of
from tournaments.core.shelf import Edition, Shelf

MOST_BYTES = 2 * 1024 * 1024  # as JSON. As Python objects they take several times as much


class _Copy(NamedTuple):
    data: Any
    size: int
    etag: str


_copies: Shelf[_Copy] = Shelf(MOST_BYTES, lambda copy: copy.size)


def shared_answer(request: Request, edition: Edition, make: Callable[[], Response]) -> HttpResponseBase:
    copy = _copies.get(name_of(request), edition, lambda: _copy(make().data))
    response = Response(copy.data, headers={"ETag": copy.etag, "Cache-Control": "no-cache"})
    return get_conditional_response(request, copy.etag, response=response) or response


def _copy(data: dict[str, Any]) -> _Copy:
    """A serializer's own list would keep the rows and the first caller's request."""
    text = JSONRenderer().render(data)
    return _Copy(data | {"results": list(data["results"])}, len(text), etag_of(text))
