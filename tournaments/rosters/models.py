from django.conf import settings
from django.db import models
from django.utils import timezone

from tournaments.clubs.models import Club


class HistoryUpload(models.Model):
    """A history that a director has sent to the desk, from its preview until it has been imported."""

    class Status(models.TextChoices):
        PREVIEW = "preview"
        WORKING = "working"
        DONE = "done"

    club = models.ForeignKey(Club, models.CASCADE, related_name="+")
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    #: Emptied once it has been imported.
    content = models.BinaryField()
    is_file = models.BooleanField()
    #: Arguments of `read_history`.
    options = models.JSONField(default=dict)
    choices = models.JSONField(default=dict)
    status = models.CharField(max_length=10, choices=Status, default=Status.PREVIEW)
    rows_read = models.PositiveIntegerField(default=0)
    rows = models.PositiveIntegerField(default=0)
    counts = models.JSONField(default=dict)
    #: The import was refused or broke off, and it is a preview again.
    failed = models.BooleanField(default=False)
    #: When a worker is next to import it or, if it is not being worked on, to delete it.
    due_at = models.DateTimeField(default=timezone.now, db_index=True)

    PRIVATE_FIELDS = ("content", "choices")

    def __str__(self) -> str:
        return f"{self.club}: {self.status}"
