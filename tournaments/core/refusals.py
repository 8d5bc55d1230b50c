"""The ways a service says no. The API renders them as JSON and pages as an error page."""

from collections.abc import Mapping, Sequence


class Refusal(Exception):
    """A request that changes nothing, with a sentence that a player understands."""

    status = 400
    code = "refused"

    def __init__(
        self, detail: str, code: str | None = None, fields: Mapping[str, Sequence[str]] | None = None
    ) -> None:
        super().__init__(detail)
        self.detail = detail
        self.code = code or self.code
        self.fields = dict(fields or {})


class Invalid(Refusal):
    status = 400
    code = "invalid"


class Forbidden(Refusal):
    status = 403
    code = "forbidden"


class Missing(Refusal):
    status = 404
    code = "not_found"


class Conflict(Refusal):
    status = 409
    code = "conflict"


class TooLarge(Refusal):
    status = 413
    code = "too_large"


class TooOften(Refusal):
    status = 429
    code = "too_often"

    def __init__(self, detail: str, code: str | None = None, retry_after: int = 60) -> None:
        super().__init__(detail, code)
        self.retry_after = retry_after


def invalid(field: str, detail: str) -> Invalid:
    """A refusal that blames one field."""
    return Invalid(detail, fields={field: [detail]})
