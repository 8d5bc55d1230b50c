"""In every request body, `null` for an optional field is the same as leaving the field out."""

from typing import Any

from rest_framework import serializers


class Body(serializers.Serializer[Any]):
    def to_internal_value(self, data: Any) -> Any:
        if type(data) is dict:  # a form cannot send null
            data = {name: value for name, value in data.items() if value is not None or self._keeps(name)}
        return super().to_internal_value(data)

    def _keeps(self, name: str) -> bool:
        """A field that declares `allow_null` has a meaning of its own for it, such as "no deadline"."""
        field = self.fields.get(name)
        return field is None or field.allow_null or (field.required and not self.partial)


def describe_nulls(result: dict[str, Any], **_context: object) -> dict[str, Any]:
    """A drf-spectacular post-processing hook."""
    for name, body in result["components"]["schemas"].items():
        fields = body.get("properties", {}) if name.endswith("Request") else {}
        for key in fields.keys() - set(body.get("required", ())):
            field = {"allOf": [fields[key]]} if "$ref" in fields[key] else fields[key]
            fields[key] = {**field, "nullable": True}
    return result
