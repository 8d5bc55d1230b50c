"""What has become of a player's reports."""

from tournaments.brackets.models import AuditRecord, Entry, Report


def turned_down(entry: Entry, pairing_id: int) -> Report | None:
    """The entry's latest report of a pairing, if the opponent or the director has rejected it."""
    report = entry.reports.filter(pairing=pairing_id).select_related("winner__player").last()
    if report is None or report.status != Report.Status.REJECTED:
        return None
    rejections = AuditRecord.objects.filter(
        pairing=pairing_id, action="report", created_at__gte=report.created_at
    ).exclude(what="report")
    by = rejections.order_by("pk").values_list("actor", flat=True).first()
    return None if by == entry.player.user_id else report
