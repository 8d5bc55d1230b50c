from collections.abc import Sequence

from django import template
from django.utils.safestring import SafeString, mark_safe

from engine.rules.position import Position, Step
from engine.rules.variant import Variant
from tournaments.matches.diagram import Diagram

register = template.Library()


@register.simple_tag
def diagram(
    variant: Variant,
    position: Position,
    dice: Sequence[int] | None = None,
    steps: Sequence[Step] | None = None,
    cube: int | None = None,
    cube_owner: int | None = None,
    sides: Sequence[str] = (),
) -> SafeString:
    """Draw a position with its first side at the bottom. `cube_owner` indexes the position."""
    held = (cube, cube_owner if cube_owner in (0, 1) else None) if cube else None
    return mark_safe(Diagram(variant, position, dice or (), steps or (), held, sides).svg())
