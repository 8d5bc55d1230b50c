from typing import Any

from django import template

from tournaments.matches.models import Match
from tournaments.transcripts import selectors

register = template.Library()


@register.inclusion_tag("transcripts/links.html")
def transcript_links(match: Match) -> dict[str, Any]:
    """The downloads that this match's game allows and, if it came from a file, that file's warnings."""
    return {"match": match, "has_mat": selectors.has_mat(match), "report": selectors.import_report(match)}
