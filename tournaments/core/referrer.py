from urllib.parse import urlsplit

from django.http import HttpRequest
from django.utils.http import url_has_allowed_host_and_scheme


def page_before(request: HttpRequest) -> str:
    """The path of the page that this request came from. Empty if that is unknown, or on another site."""
    address = request.headers.get("Referer", "")
    if not url_has_allowed_host_and_scheme(address, request.get_host()):
        return ""
    parts = urlsplit(address)
    return f"/{parts.path.lstrip('/')}?{parts.query}".removesuffix("?")
