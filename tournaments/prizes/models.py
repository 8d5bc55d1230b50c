from django.db import models

from tournaments.brackets.models import Entry


class Tab(models.Model):
    """What has changed hands for one entry. The audit log has how it came to that."""

    entry = models.OneToOneField(Entry, models.CASCADE, primary_key=True, related_name="tab")
    paid = models.BooleanField(default=False)
    #: Where it is not the purse's fee: a discount, or the price of a seat.
    fee = models.DecimalField(max_digits=11, decimal_places=2, null=True, blank=True)
    #: The slugs of those that they have paid into.
    side_pools = models.JSONField(default=list)
    refunded = models.DecimalField(max_digits=15, decimal_places=2, default=0)
    handed_over = models.DecimalField(max_digits=15, decimal_places=2, default=0)

    TO_PLAYER = "entry__player"

    def __str__(self) -> str:
        return str(self.entry)
