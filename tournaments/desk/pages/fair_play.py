from typing import Any

from tournaments.desk.pages.base import READ_ONLY, EventPage
from tournaments.fair_play import services


class FairPlayPage(EventPage):
    template = "fair_play"
    tab = "matches"
    http_method_names = READ_ONLY

    def context(self) -> dict[str, Any]:
        review = services.review(self.user, self.event)
        return {
            "flagged": [each for each in review.players if each.signs],
            "pairs": review.pairs,
            "rows": self.slice_of([each for each in review.players if not each.signs]),
        }
