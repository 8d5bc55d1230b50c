"""Sets up a match whose first rolls are known, and opens it in browsers."""

import sqlite3
from contextlib import closing
from itertools import count
from pathlib import Path

from engine.rules.dice import Dice
from tests.journeys.board.driver import BoardPage, prefer
from tests.support.browser import DESKTOP, sign_in


def secret_that_rolls(opening, *rolls):
    """The opening roll is seat 0's die and then seat 1's. The others may come in either order."""

    def fits(dice):
        return dice(0) == opening and all(sorted(dice(n)) == sorted(roll) for n, roll in enumerate(rolls, 1))

    return next(filter(fits, (Dice(number.to_bytes(32)) for number in count()))).secret.hex()


class Arranged:
    """Ann (seat 0) against Bob, or against herself on one screen, with the first rolls known."""

    def __init__(self, club, visitors, ann, bob, sessions):
        self.club, self.visitors, self.ann, self.bob = club, visitors, ann, bob
        #: Cookies by username, since signing in is slow on purpose.
        self.sessions = sessions

    def start(self, preset, *rolls, opponent="bob"):
        self.id = self.ann.post("matches/", preset=preset, opponent=opponent)["id"]
        [database] = Path(self.club.env["CRAWFORD_DATA_DIR"]).glob("*.sqlite3")
        with closing(sqlite3.connect(database, timeout=60)) as connection, connection:
            values = (secret_that_rolls(*rolls), self.id)
            connection.execute("UPDATE matches_match SET secret = ? WHERE id = ?", values)
        for client in (self.ann, self.bob) if opponent == "bob" else (self.ann,):
            self.act(client, "ready")

    @property
    def match(self):
        return self.ann.get(f"matches/{self.id}/")

    def events(self, kind):
        return [event for event in self.ann.all(f"matches/{self.id}/events/") if event["type"] == kind]

    def act(self, client, action, **fields):
        return client.post(f"matches/{self.id}/actions/", seq=self.match["seq"], action=action, **fields)

    def board(self, username="ann", viewport=DESKTOP, switches=(), **options):
        """The match in a new browser: a spectator's, without a username."""
        page = self.visitors.open(self.club.url, viewport, **options)
        prefer(page, quick=True, **dict.fromkeys(switches, True))
        if username in self.sessions:
            page.context.add_cookies(self.sessions[username])
        elif username:
            sign_in(page, username, at="/account/sign-in/?next=/me/matches/")
            self.sessions[username] = page.context.cookies()
        return BoardPage(page).open(self.id)
