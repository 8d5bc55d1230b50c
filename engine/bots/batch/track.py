"""What a variant's fields mean for masks of points."""

from functools import cache

import numpy as np

from engine.bots.batch.boards import POINTS, Boards, Masks, holding, pins
from engine.rules.variant import Contact, Variant

_HALF = 13


class Track:
    """How the two sides' points line up, and which of them a side may land on."""

    def __init__(self, variant: Variant) -> None:
        self.contact = variant.contact
        self.facing = np.array([0, *(variant.facing(point) for point in range(1, 25)), 0], np.intp)
        faced = (1 << self.facing) & int(POINTS)
        bits = np.arange(1 << _HALF)[:, None] >> np.arange(_HALF) & 1
        self._low = (bits @ faced[:_HALF]).astype(np.uint32)
        self._high = (bits @ faced[_HALF:]).astype(np.uint32)

    def across(self, masks: Masks) -> Masks:
        """The same points as the other side numbers them."""
        return self._low.take(masks & np.uint32((1 << _HALF) - 1)) | self._high.take(
            masks >> np.uint32(_HALF)
        )

    def obstacles(self, boards: Boards) -> tuple[Masks, Masks]:
        """For each board and side, in its own numbers: the points open to it, and the blots it could take."""
        occupied = self.across(holding(boards, 1))[:, ::-1]
        if self.contact is Contact.BLOCK:
            return POINTS & ~occupied, np.zeros_like(occupied)
        closed = self.across(holding(boards, 2))[:, ::-1]
        if self.contact is Contact.PIN:
            closed = closed | pins(boards)
            occupied = occupied & ~self.across(pins(boards))[:, ::-1]
        return POINTS & ~closed, occupied & ~closed


@cache
def track_of(variant: Variant) -> Track:
    return Track(variant)
