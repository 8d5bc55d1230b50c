"""Uses the board as a person does: by what the page shows, with clicks."""

import json
import re

from playwright.sync_api import expect

_DRAWN = """() => [0, 1].map((seat) => {
  const piles = {};
  for (const { dataset } of document.querySelectorAll(`.checker.seat-${seat}`)) {
    piles[dataset.place] = (piles[dataset.place] ?? 0) + 1;
  }
  return piles;
})"""


def prefer(page, **switches):
    """Set the menu's switches before any page opens."""
    stored = json.dumps(json.dumps({"version": 1, "value": switches}))
    page.context.add_init_script(f"if (location.host) localStorage.setItem('crawford.board', {stored})")
    return page


def piles(side):
    """A side from the API, in the shape that `BoardPage.drawn` gives."""
    places = {0: side["off"], **dict(enumerate(side["points"], 1)), 25: side["bar"], 26: side["waiting"]}
    return {str(place): number for place, number in places.items() if number}


class BoardPage:
    def __init__(self, page):
        self.page = page
        self.status = page.locator("#status")

    def open(self, match_id):
        self.page.goto(f"/matches/{match_id}/")
        return self.settled()

    def settled(self, seq=None):
        expect(self.page.locator("#table")).to_have_attribute(
            "data-seq", str(seq) if seq else re.compile(".")
        )
        return self

    @property
    def match_id(self):
        return int(self.page.locator("#table").get_attribute("data-match"))

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, name):
        self.button(name).click()

    def choice(self, kind, point):
        return self.page.locator(f'.choice.{kind}[data-point="{point}"]')

    def points(self, kind):
        """The points that are lit as a `source` or a `target`."""
        lit = self.page.locator(f".choice.{kind}")
        return sorted(lit.evaluate_all("(all) => all.map((each) => Number(each.dataset.point))"))

    def dice(self):
        script = "(all) => all.map((each) => `${each.dataset.value} ${each.classList[2]}`)"
        return self.page.locator(".die").evaluate_all(script)

    def drawn(self):
        return self.page.evaluate(_DRAWN)

    def shows(self, match):
        return self.drawn() == [piles(side) for side in match["game"]["position"]]

    def pick(self, source):
        if self.choice("source", source).get_attribute("aria-pressed") == "false":
            self.choice("source", source).click()

    def move(self, source, target):
        self.pick(source)
        self.choice("target", target).click()

    def drag(self, source, target):
        self.choice("source", source).hover()
        self.page.mouse.down()
        box = self.page.locator(".board").bounding_box()
        self.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=3)
        self.choice("target", target).hover()
        self.page.mouse.up()

    def step(self):
        """Move the rearmost checker that can move, as far as it goes."""
        source = self.points("source")[-1]
        self.pick(source)
        self.choice("target", self.points("target")[0]).click()

    def finish_turn(self):
        while self.button("End turn").is_disabled():
            self.step()
        self.press("End turn")

    def asked(self):
        """Wait until the page asks for something, and return the names of the open actions."""
        script = """() => {
          const open = [...document.querySelectorAll(".controls [data-when], #match-result")]
            .filter((each) => !each.hidden && !["hint", "waiting"].includes(each.dataset.when));
          return open.length && open.map((each) => each.dataset.when ?? "over");
        }"""
        return self.page.wait_for_function(script).json_value()

    def answer(self, asked):
        """Do the plain thing: roll, move or take."""
        if "move" in asked:
            self.finish_turn()
        else:
            self.press(next(name for name in ("Ready", "Roll", "Take", "Accept") if name.lower() in asked))

    def play_out(self):
        while "over" not in (asked := self.asked()):
            self.answer(asked)

    def fits(self):
        """The page cannot scroll, so the board and its controls are all in view."""
        script = """() => {
          const { scrollWidth, scrollHeight } = document.documentElement;
          return scrollWidth <= innerWidth && scrollHeight <= innerHeight;
        }"""
        return self.page.evaluate(script)
