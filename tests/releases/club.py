"""Fills a running site, through the API, with a little of everything that a release stores."""

from engine.rules.variants import VARIANTS
from tests.support.processes import wait_for
from tournaments.formats.settings import Format

USERNAMES = ("ana", "ben", "cleo", "dimitri")
#: A race of three or four rolls, on a clock too long for a slow machine to matter.
HOUSE_PRESET = "house"

_ADD_PRESETS = f"""
from tournaments.matches.models import Preset
Preset.objects.create(slug={HOUSE_PRESET!r}, name="House", games="hypergammon", length=1,
                      start="9:3", delay=600, reserve=3600)
for game in set({sorted(VARIANTS)!r}) - set(Preset.objects.values_list("slug", flat=True)):
    Preset.objects.create(slug=game, name=game.title(), games=game, cube=False, crawford=False)
"""


def _can_double(shown):
    return shown["game"]["phase"] == "roll"


class Club:
    def __init__(self, site):
        site.shell(_ADD_PRESETS)
        self.organiser = site.organiser()
        self.players = {name: site.player(name) for name in USERNAMES}
        self.ana = self.players["ana"]

    def fill(self):
        played = self.finished_match()
        self.finished_event(self.ana.http.get(f"matches/{played}/export.mat").content)
        self.unfinished_matches()
        for each in Format:
            self.hosted_event(each)
        self.events_that_wait_for_the_director()
        analysis = f"matches/{played}/analysis/"
        wait_for(lambda: self.ana.get(analysis)["status"] == "done", "the analysis", 300, 0.3)

    # Matches

    def finished_match(self):
        match = self.challenge("standard")
        self.play(match, until=lambda shown: shown["status"] == "finished")
        return match

    def unfinished_matches(self):
        for game in VARIANTS:
            self.reach(game, lambda shown: shown["seq"] >= 20)
        self.play(self.challenge("tavli", length=2), until=lambda shown: shown["seq"] >= 10)
        self.play(self.challenge("money", length=1), until=lambda shown: shown["seq"] >= 10)
        self.play(self.challenge(HOUSE_PRESET, "@screen"), until=lambda shown: shown["last_move"])
        self.challenge(HOUSE_PRESET)
        self.challenge(HOUSE_PRESET, "@link")
        self.reach("plakoto", lambda shown: any(side["pinned"] for side in shown["game"]["position"]))
        self.reach("acey-deucey", lambda shown: shown["game"]["phase"] == "name_double")
        self.act(self.reach(HOUSE_PRESET, lambda shown: shown["last_move"]), action="resign", value=1)
        self.reach(HOUSE_PRESET, _can_double, 2)
        self.act(self.reach(HOUSE_PRESET, _can_double, 2), action="double")
        self.reach(HOUSE_PRESET, lambda shown: shown["game"]["crawford"], 2)

    def challenge(self, preset, opponent="ben", length=1):
        return self.ana.post("matches/", preset=preset, opponent=opponent, length=length)["id"]

    def reach(self, preset, wanted, length=1):
        """A match that stands where wanted. The dice may not allow it, and then another is begun."""
        while True:
            match = self.challenge(preset, length=length)
            if self.play(match, until=wanted)["status"] != "finished":
                return match

    def play(self, match, until):
        """Both seats play at random until the match is as wanted, or over."""
        shown = self.ana.get(f"matches/{match}/")
        while not (until(shown) or shown["status"] == "finished"):
            seat = shown["ready"].index(False) if shown["status"] == "waiting" else shown["to_act"]
            shown = self.players[shown["players"][seat]].step(match)
        return shown

    def act(self, match, **body):
        shown = self.ana.get(f"matches/{match}/")
        player = self.players[shown["players"][shown["to_act"] or 0]]
        player.post(f"matches/{match}/actions/", seq=shown["seq"], **body)

    # Events

    def finished_event(self, match_file):
        """At real boards, with one result from a match file and one that was corrected."""
        self.start("last-month", [{"format": "single_elimination"}], play="board", preset="standard")
        first, second = self.open_pairings("last-month")
        attached = self.organiser.http.post(
            f"pairings/{first['id']}/file/",
            data={"left": first["entries"][0]},
            files={"file": ("semi-final.mat", match_file)},
        )
        assert attached.is_success, attached.text
        self.type_result(second)
        self.organiser.post(
            f"pairings/{second['id']}/correction/", winner=second["entries"][1], reason="Slip."
        )
        self.type_result(*self.open_pairings("last-month"))
        wait_for(lambda: self.ana.get("tournaments/last-month/")["status"] == "finished", "the event's end")

    def hosted_event(self, format):
        """One pairing is decided, and the next is in mid-game. In a Swiss, the director has paused it."""
        slug = format.replace("_", "-")
        stage = {"format": format, **({"lives": 2} if format is Format.LIVES_SWISS else {})}
        stages = [stage]
        if format is Format.QUALIFIER:
            stages = [{**stage, "size": 4}, {"format": "single_elimination"}]
        self.start(slug, stages, round_time=7 * 24 * 3600 if format is Format.ROUND_ROBIN else None)
        first, second, *_ = self.open_pairings(slug)
        self.play(first["match"], until=lambda shown: shown["status"] == "finished")
        self.play(second["match"], until=lambda shown: shown["last_move"])
        if format is Format.SWISS:
            self.organiser.post(f"pairings/{second['id']}/pause/")

    def events_that_wait_for_the_director(self):
        """One in its first stage of two with a result to confirm, one in draft, and one not yet started."""
        stages = [{"format": "round_robin", "advance": 2}, {"format": "single_elimination"}]
        self.start("club-night", stages, play="board", preset="standard", extra=[{"name": "Zoë Müller"}])
        pairing = next(each for each in self.open_pairings("club-night") if "ana" in each["names"])
        self.ana.post(f"pairings/{pairing['id']}/reports/", winner=pairing["entries"][0])
        self.start("in-draft", [{"format": "swiss"}], play="board", auto_publish=False)
        wait_for(lambda: self.ana.get("tournaments/in-draft/")["stage_statuses"] == ["draft"], "the draft")
        self.create("next-week", [{"format": "single_elimination"}], extra=[{"bot": "easy"}])

    def create(self, slug, stages, extra=(), **settings):
        settings = {
            "name": slug.capitalize(),
            "preset": HOUSE_PRESET,
            "length": 1,
            "play": "hosted",
        } | settings
        self.organiser.post("tournaments/", slug=slug, stages=stages, **settings)
        for entrant in [*({"player": name} for name in USERNAMES), *extra]:
            self.organiser.post(f"tournaments/{slug}/entries/", **entrant)

    def start(self, slug, stages, **settings):
        self.create(slug, stages, **settings)
        self.organiser.post(f"tournaments/{slug}/start/")

    def open_pairings(self, slug):
        return wait_for(lambda: self.ana.all(f"tournaments/{slug}/pairings/?status=ready"), "a pairing")

    def type_result(self, pairing):
        self.organiser.post(f"pairings/{pairing['id']}/result/", winner=pairing["entries"][0])
