from typing import Any

from django import template

from tournaments.brackets.selectors.copies import events_using
from tournaments.matches.models import Preset

register = template.Library()


@register.inclusion_tag("admin/desk/parts/preset_uses.html")
def preset_uses(preset: Preset) -> dict[str, Any]:
    """A form with errors has changed the object's slug, so this asks for the stored one."""
    return {"events": events_using(Preset.objects.values_list("slug", flat=True).get(pk=preset.pk))}
