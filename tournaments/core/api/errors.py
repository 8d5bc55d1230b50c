"""Every API error is `{"code", "detail"}`, with `fields` where input was invalid."""

from collections.abc import Iterator, Mapping
from typing import Any

from django.core import exceptions as django_errors
from django.http import Http404
from django.http.multipartparser import MultiPartParserError
from django.utils.translation import gettext as _
from rest_framework import exceptions
from rest_framework.response import Response
from rest_framework.serializers import as_serializer_error
from rest_framework.settings import api_settings
from rest_framework.views import exception_handler

from engine.rules.errors import Impossible, NotNow, OutOfTurn, Refused
from tournaments.core.refusals import Conflict, Forbidden, Invalid, Missing, Refusal, TooLarge, TooOften

#: Whatever else the referee refuses is a 400.
REFEREE: dict[type[Refused], type[Refusal]] = {OutOfTurn: Forbidden, NotNow: Conflict}
TOO_MUCH = (django_errors.RequestDataTooBig, django_errors.TooManyFieldsSent, django_errors.TooManyFilesSent)


class Unavailable(Refusal):
    """An outage, which tells a client that the same request is worth sending again."""

    status = 503
    code = "unavailable"

    def __init__(self) -> None:
        super().__init__(_("The database is not answering. Try again in a moment."))


def handle(error: Exception, context: dict[str, Any]) -> Response | None:
    if refusal := _as_refusal(error):
        return Response(body_of(refusal), status=refusal.status, headers=headers_of(refusal))
    response = exception_handler(error, context)
    if response is not None:
        detail = response.data.get("detail", "") if isinstance(response.data, dict) else ""
        response.data = {"code": _code(detail), "detail": _detail(error, detail)}
    return response


def body_of(refusal: Refusal) -> dict[str, object]:
    fields = {"fields": refusal.fields} if refusal.fields else {}
    return {"code": refusal.code, "detail": refusal.detail, **fields}


def headers_of(refusal: Refusal) -> dict[str, str]:
    return {"Retry-After": str(refusal.retry_after)} if isinstance(refusal, TooOften) else {}


def _as_refusal(error: Exception) -> Refusal | None:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, Refused):
        kind = REFEREE.get(type(error), Invalid)
        return kind(
            str(error), error.code, {error.field: [str(error)]} if isinstance(error, Impossible) else None
        )
    if isinstance(error, exceptions.ValidationError | django_errors.ValidationError):
        return _invalid(as_serializer_error(error))
    if isinstance(error, Http404):
        return Missing(_("There is nothing at this address."))
    if isinstance(error, TOO_MUCH):
        return TooLarge(_("The request is too large."))
    if isinstance(error, MultiPartParserError):
        return Invalid(_("The upload could not be read."))
    return None


def _code(detail: object) -> str:
    code = getattr(detail, "code", None) or "refused"
    return "forbidden" if code == "permission_denied" else code


def _detail(error: Exception, detail: object) -> str:
    if isinstance(error, exceptions.NotAuthenticated):
        return _("Sign in, or send a token as `Authorization: Bearer TOKEN`.")
    if isinstance(error, exceptions.UnsupportedMediaType):
        return _(
            "%(detail)s Send JSON with `Content-Type: application/json`, and files as multipart/form-data."
        ) % {"detail": detail}
    return str(detail)


def _invalid(errors: Mapping[str, Any]) -> Invalid:
    fields: dict[str, list[str]] = {}
    for name, message in _flatten(errors, ()):
        fields.setdefault(name, []).append(message)
    name, messages = next(iter(fields.items()), ("", [_("The request is not valid.")]))
    fields.pop("", None)
    return Invalid(f"{name}: {messages[0]}" if name else messages[0], fields=fields)


def _flatten(errors: object, path: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    """Names a nested field by its dotted path, such as `stages.0.rounds`."""
    if isinstance(errors, Mapping):
        for key, inner in errors.items():
            yield from _flatten(
                inner, path if key == api_settings.NON_FIELD_ERRORS_KEY else (*path, str(key))
            )
    elif isinstance(errors, list):
        for index, inner in enumerate(errors):
            yield from _flatten(inner, path if isinstance(inner, str) else (*path, str(index)))
    else:
        yield ".".join(path), str(errors)
