from itertools import islice

from django.db.models import QuerySet

from tournaments.brackets.models import AuditRecord, Tournament
from tournaments.brackets.models.records import with_text
from tournaments.core.folding import fold

BATCH = 500


def audit_log(tournament: Tournament, sought: str = "") -> QuerySet[AuditRecord] | list[AuditRecord]:
    """Newest first. The stored sentences have old names, so a search puts the whole log into words."""
    if not (key := fold(sought)):
        return tournament.audit.all()
    found: list[AuditRecord] = []
    records = tournament.audit.iterator(BATCH)
    while batch := with_text(islice(records, BATCH)):
        found += [each for each in batch if key in fold(f"{each.text} {each.reason_text} {each.actor_name}")]
    return found
