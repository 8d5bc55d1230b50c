from typing import Any

from django import template

from tournaments.clubs.models import Club
from tournaments.clubs.selectors import custody

SHOWN = 20

register = template.Library()


@register.inclusion_tag("admin/desk/clubs/waiting.html", takes_context=True)
def clubs_and_requests(context: template.Context) -> dict[str, Any]:
    """For the admin's first page: the organiser's clubs, and whatever waits for their answer."""
    user = context["user"]
    if not user.may_organise:
        return {}
    return {
        "is_organiser": True,
        "clubs": Club.objects.filter(directors=user).order_by("name")[:SHOWN],
        "claims": custody.claims_for(user).count(),
        "requests": custody.would_be_organisers()[:SHOWN] if user.is_superuser else (),
    }
