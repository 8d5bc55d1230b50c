"""Starting points for an organiser. Every setting can be changed afterwards."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise


@dataclass(frozen=True, slots=True)
class Template:
    slug: str
    name: StrOrPromise
    summary: StrOrPromise
    settings: Mapping[str, Any]
    stages: Sequence[Mapping[str, Any]]


_SIDE_DRAWS = ("consolation", "last_chance")  # so that turning the last chance on keeps it short

_CLUB_NIGHT = Template(
    "club-night",
    _("Club night"),
    _("Real boards. A knock-out to 5 points, and a consolation to 3 for those who lose their first match."),
    {"play": "board", "preset": "standard", "length": 5},
    [{"format": "consolation", "by_round": [{"section": each, "length": 3} for each in _SIDE_DRAWS]}],
)
_WEEKEND_OPEN = Template(
    "weekend-open",
    _("Weekend open"),
    _(
        "Real boards, with check-in and previewed draws. A main draw to 9 points with longer closing rounds, "
        "a progressive consolation and a last chance."
    ),
    {
        "play": "board",
        "preset": "tournament",
        "length": 9,
        "registration_open": True,
        "check_in": True,
        "auto_publish": False,
    },
    [
        {
            "format": "consolation",
            "progressive": True,
            "last_chance": True,
            "by_round": [
                {"from_final": 0, "length": 13},
                {"from_final": 1, "length": 11},
                {"section": "consolation", "length": 7},
                {"section": "last_chance", "length": 5},
            ],
        }
    ],
)
_LEAGUE = Template(
    "league",
    _("League"),
    _("Online. Everyone meets everyone to 7 points, with a week for each round."),
    {
        "play": "hosted",
        "preset": "tournament",
        "registration_open": True,
        "capacity": 16,
        "round_time": timedelta(days=7),
    },
    [{"format": "round_robin", "by_rounds": True}],
)
_ONLINE_SWISS = Template(
    "online-swiss",
    _("Online Swiss"),
    _("Online in one sitting. Matches to 5 points on the clock, with check-in and penalties for lateness."),
    {
        "play": "hosted",
        "preset": "tournament",
        "length": 5,
        "registration_open": True,
        "check_in": True,
        "lateness": True,
        "patience": timedelta(minutes=30),
    },
    [{"format": "swiss"}],
)

_JACKPOT = Template(
    "jackpot",
    _("Jackpot"),
    _("Real boards. A side event: one knock-out of up to 16, to 7 points."),
    {"play": "board", "preset": "tournament", "length": 7, "registration_open": True, "capacity": 16},
    [{"format": "single_elimination"}],
)

_BLITZ = Template(
    "blitz",
    _("Blitz qualifiers"),
    _(
        "Real boards. Knock-outs of 8 to 1 point start whenever they fill, with re-entry. "
        "Their winners meet in a play-off to 3."
    ),
    {"play": "board", "preset": "standard", "length": 1, "registration_open": True, "re_entries": 10},
    [{"format": "qualifier", "size": 8}, {"format": "single_elimination", "length": 3}],
)

_DOUBLES = Template(
    "doubles",
    _("Doubles"),
    _("Real boards. A knock-out of pairs to 5 points. Partners consult, and the matches are unrated."),
    {"play": "board", "preset": "standard", "length": 5, "registration_open": True, "sides": "pair"},
    [{"format": "single_elimination"}],
)

_TEAMS = Template(
    "teams",
    _("Team championship"),
    _("Real boards. Every team meets every other on three boards to 7 points, and captains name line-ups."),
    {"play": "board", "preset": "tournament", "length": 7, "sides": "team", "boards": 3, "line_ups": True},
    [{"format": "round_robin", "by_rounds": True}],
)

TEMPLATES = {
    each.slug: each
    for each in (_CLUB_NIGHT, _WEEKEND_OPEN, _LEAGUE, _ONLINE_SWISS, _JACKPOT, _BLITZ, _DOUBLES, _TEAMS)
}
