"""Seat GNU Backgammon in every match that waits for an engine account, until stopped.

python gnubg_client.py http://127.0.0.1:8000 USERNAME PASSWORD [PATH_OF_GNUBG]
"""

import json
import re
import secrets
import subprocess
import sys
import time
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen


class Seat:
    def __init__(self, site: str, username: str, password: str, gnubg: str = "gnubg") -> None:
        self.api, self.gnubg = f"{site}/api/v1/", gnubg
        self.headers = {"Content-Type": "application/json"}
        token = self.call("tokens/", username=username, password=password)["token"]
        self.headers["Authorization"] = f"Bearer {token}"

    def open(self, path: str, **body: Any) -> Any:
        request = Request(self.api + path, json.dumps(body).encode() if body else None, self.headers)
        return urlopen(request, timeout=120)

    def call(self, path: str, **body: Any) -> Any:
        with self.open(path, **body) as answer:
            return json.load(answer)

    def follow(self) -> None:
        """The stream opens first, so that no turn falls between it and the list."""
        with self.open("me/stream/") as stream:
            for match in self.call("me/matches/")["results"]:
                self.play(match["id"])
            for line in stream:
                news = json.loads(line[5:]) if line.startswith(b"data:") else {}
                if news.get("type") == "turn":
                    self.play(news["match"])

    def play(self, match_id: int) -> None:
        path = f"matches/{match_id}/"
        match = self.call(path)
        while action := self.choose(path, match["legal_actions"]):
            try:
                match = self.call(path + "actions/", seq=match["seq"], **action)
            except HTTPError as refusal:
                if refusal.code != 409:  # 409: the match moved on, so look again
                    raise
                match = self.call(path)

    def choose(self, path: str, actions: list[str]) -> dict[str, str] | None:
        if "ready" in actions:
            return {"action": "ready", "seed": secrets.token_hex(16)}
        if "move" in actions:
            return {"action": "move", "play": self.hint(path, r"1\. \w+ \S+ +(.*?) +(?:Eq\.|MWC):")}
        if "double" in actions or "take" in actions:
            verdict = self.hint(path, r"Proper cube action: (.*)").lower()
            if "take" in actions:
                return {"action": "drop" if "pass" in verdict else "take"}
            return {"action": "double" if verdict.startswith(("double", "redouble")) else "roll"}
        return next(({"action": name} for name in ("roll", "reject") if name in actions), None)

    def hint(self, path: str, wanted: str) -> str:
        commands = f"set gnubgid {self.call(path + 'ids/')['gnubg_id']}\nhint 1\n"
        asked = subprocess.run([self.gnubg, "-t", "-q", "-r"], input=commands, capture_output=True, text=True)
        if found := re.search(wanted, asked.stdout):
            return found[1]
        sys.exit(f"GNU Backgammon gave no advice:\n{asked.stdout}{asked.stderr}")


if __name__ == "__main__":
    seat = Seat(*sys.argv[1:])
    while True:
        try:
            seat.follow()
        except OSError as trouble:
            print(f"{trouble}. Trying again.", file=sys.stderr)
        time.sleep(2)
