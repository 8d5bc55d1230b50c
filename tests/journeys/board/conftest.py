"""One server for all the board's journeys, with presets that start from telling positions."""

import pytest

from tests.journeys.board.arranging import Arranged
from tests.support.site import Site

NO_CUBE = {"cube": False, "crawford": False}
PRESETS = {
    "race": {"start": "6:1 5:1 off:13", "length": 1, **NO_CUBE},
    "ahead": {"start": "6:2 5:2 4:2 3:2 off:7 / 6:4 5:3 4:2 off:6", "length": 7},
    "one-die": {"start": "24:1 off:14 / 12:2 7:2 4:11", "length": 1, **NO_CUBE},
    "pins": {"games": "plakoto", "start": "24:13 12:2 / 24:13 19:1 16:1", **NO_CUBE},
    "mother": {"games": "plakoto", "start": "7:1 10:14 / 24:1 8:14", **NO_CUBE},
}


@pytest.fixture(scope="package")
def club(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("club")) as site:
        site.add_web()
        site.start().shell(
            "from tournaments.matches.models import Preset\n"
            f"for slug, fields in {PRESETS!r}.items(): Preset.objects.create(slug=slug, name=slug, **fields)"
        )
        yield site
    assert "Traceback" not in site.logs, site.logs


@pytest.fixture(scope="package")
def regulars(club):
    return club.player("ann"), club.player("bob"), {}


@pytest.fixture
def arranged(club, visitors, regulars):
    return Arranged(club, visitors, *regulars)
