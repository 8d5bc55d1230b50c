"""Retakes the pictures in docs/images: `python -m tests.journeys.board.screenshots`."""

from tempfile import TemporaryDirectory

from tests.journeys.board.arranging import Arranged
from tests.support.browser import DESKTOP, Visitors, chromium
from tests.support.site import ROOT, Site

IMAGES = ROOT / "docs" / "images"
#: A phone's screen, less its browser's bars.
PHONE = {"width": 390, "height": 720}
TURNS = [((3, 1), "8/5 6/5"), ((4, 2), "8/4 6/4"), ((6, 5), "24/13")]


def take(arranged):
    arranged.start("tournament", *(dice for dice, _ in TURNS))
    for number, (_, play) in enumerate(TURNS):
        player = (arranged.ann, arranged.bob)[number % 2]
        if number:
            arranged.act(player, "roll")
        arranged.act(player, "move", play=play)
    arranged.act(arranged.bob, "roll")
    for name, viewport, scheme in (("desktop", DESKTOP, "light"), ("phone", PHONE, "dark")):
        board = arranged.board("bob", viewport, color_scheme=scheme)
        board.pick(13)
        board.page.mouse.move(0, 0)
        board.page.screenshot(path=IMAGES / f"board-{name}.png")


if __name__ == "__main__":
    with TemporaryDirectory() as folder, Site(folder) as site, chromium() as browser:
        site.add_web()
        site.start()
        take(Arranged(site, Visitors(browser), site.player("ann"), site.player("bob"), sessions={}))
