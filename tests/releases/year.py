"""Adds to a `Club` what reaches beyond one event: its records, a season, a festival, money and notices."""

from datetime import UTC, datetime, timedelta

from tests.support.processes import wait_for

HISTORY = "Date,Winner,Loser,Length\n2025-03-04,Zoë Müller,Kit Marlow,5\n2025-03-11,Kitt Marlow,Bo Chen,7\n"
PURSE = {"currency": "EUR", "fee": "12.50", "public": True, "side_pools": [{"slug": "side", "fee": "5"}]}
LEAGUE = [{"format": "round_robin", "scoring": {"win": 3, "loss": 1, "lower_pr": 1}}]


class Year:
    def __init__(self, club):
        self.club, self.organiser, self.ana = club, club.organiser, club.ana

    def fill(self):
        self.records()
        self.season()
        self.festival()
        self.notices()

    def records(self):
        """A history, a merge, a claim that waits, and a ban."""
        self.organiser.post("clubs/", name="The Anchor", slug="anchor")
        self.organiser.post("clubs/anchor/results/", text=HISTORY)
        members = {each["name"]: each["username"] for each in self.organiser.all("clubs/anchor/members/")}
        self.organiser.post(f"players/{members['Kitt Marlow']}/merge/", into=members["Kit Marlow"])
        self.ana.post(f"players/{members['Zoë Müller']}/claim/")
        self.organiser.post("bans/", player=members["Bo Chen"], club="anchor")

    def season(self):
        """A finished division, with typed PRs, fees and a payout."""
        points = {"attend": 1, "win": 1, "places": [3, 1]}
        self.organiser.post("seasons/", name="Autumn", slug="autumn", club="anchor", points=points)
        self.club.start(
            "division", LEAGUE, play="board", season="autumn", division=1, purse=PURSE, language="el"
        )
        for entry in self.ana.all("tournaments/division/entries/"):
            self.organiser.post(f"entries/{entry['id']}/payment/", paid=True, side_pools=["side"])
        for pairing in self.club.open_pairings("division"):
            self.organiser.post(
                f"pairings/{pairing['id']}/result/", winner=min(pairing["entries"]), pr=[5.1, 3.9]
            )
        wait_for(lambda: self.ana.get("tournaments/division/")["status"] == "finished", "the division's end")
        self.organiser.post(f"entries/{self.ana.all('tournaments/division/prizes/')[0]['entry']}/payout/")

    def festival(self):
        """Pairs and teams that share two tables, with one board of the teams decided."""
        self.organiser.post("festivals/", name="The open", slug="the-open", tables=2)
        for sides in ("team", "pair"):
            settings = {"play": "board", "festival": "the-open", "sides": sides}
            self.organiser.post("tournaments/", name=f"{sides}s", slug=f"{sides}s", **settings)
            for side in "AB":
                members = [
                    {"name": f"{side} {sides} {number}"} for number in range(3 if sides == "team" else 2)
                ]
                self.organiser.post(f"tournaments/{sides}s/entries/", name=f"Side {side}", members=members)
            self.organiser.post(f"tournaments/{sides}s/start/")
        [encounter], _ = self.club.open_pairings("teams"), self.club.open_pairings("pairs")
        self.organiser.post(f"pairings/{encounter['id']}/boards/1/result/", winner=min(encounter["entries"]))

    def notices(self):
        """A message, an offer of a time, an announcement and a slow match."""
        pairing = next(each for each in self.ana.all("me/pairings/") if each["play"] == "board")
        self.ana.post(f"pairings/{pairing['id']}/messages/", text="Καλησπέρα!")
        self.ana.post(
            f"pairings/{pairing['id']}/times/", times=[(datetime.now(UTC) + timedelta(days=2)).isoformat()]
        )
        self.organiser.post("clubs/anchor/announcements/", text="We start at seven.")
        self.club.play(self.club.challenge("slow"), until=lambda shown: shown["last_move"])
        self.ana.http.patch("me/", json={"language": "el"}).raise_for_status()
        wait_for(lambda: self.ana.all("me/notices/"), "a notice")
