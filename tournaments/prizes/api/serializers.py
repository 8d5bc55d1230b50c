from decimal import Decimal
from typing import Any

from rest_framework import serializers

from tournaments.core.api.bodies import Body
from tournaments.formats.purse import MAX_SIDE_POOLS

Answer = serializers.Serializer[Any]


def _money(**options: Any) -> serializers.DecimalField:
    return serializers.DecimalField(max_digits=None, decimal_places=2, **options)


def _given_money(help_text: str) -> serializers.DecimalField:
    return serializers.DecimalField(11, 2, min_value=Decimal(0), required=False, help_text=help_text)


class PaymentSerializer(Body):
    paid = serializers.BooleanField(help_text="False after true is a refund.")
    side_pools = serializers.ListField(
        child=serializers.CharField(max_length=40), max_length=MAX_SIDE_POOLS, required=False
    )
    amount = _given_money("If this entry's fee is not the usual one.")


class HandedOverSerializer(Body):
    amount = _given_money("All that has been handed over. Left out, all that the entry has won.")


class TabSerializer(Answer):
    entry = serializers.IntegerField(source="entry.pk")
    name = serializers.CharField(source="entry.name")
    paid = serializers.BooleanField()
    amount = _money(source="fee", allow_null=True, help_text="Null for the usual fee.")
    side_pools = serializers.ListField(child=serializers.CharField())
    refunded = _money()
    handed_over = _money()


class PrizeSerializer(Answer):
    pool = serializers.CharField(help_text="`main`, or a side pool's slug.")
    entry = serializers.IntegerField(source="entry.pk")
    name = serializers.CharField(source="entry.name")
    amount = _money(source="award.amount")
    flight = serializers.CharField(
        source="award.flight", allow_null=True, help_text="Null for a qualifier's winner."
    )
    place = serializers.IntegerField(source="award.place")
    shared = serializers.BooleanField(source="award.shared")


class PoolSerializer(Answer):
    pool = serializers.CharField(source="slug")
    total = _money()
    to_be_won = _money()
    left_over = _money()


class PayoutSerializer(Answer):
    entry = serializers.IntegerField(source="entry.pk")
    name = serializers.CharField(source="entry.name")
    due = _money()
    handed_over = _money()
    owed = _money(help_text="Below zero where they have been overpaid.")
