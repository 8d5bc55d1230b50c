"""Play a match against a bot, with the standard library alone. It picks its plays at random.

python example_client.py http://127.0.0.1:8000 USERNAME PASSWORD
"""

import json
import random
import secrets
import sys
import time
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen


def main(site: str, username: str, password: str) -> None:
    headers = {"Content-Type": "application/json"}

    def call(path: str, **body: Any) -> Any:
        request = Request(f"{site}/api/v1/{path}", json.dumps(body).encode() if body else None, headers)
        with urlopen(request, timeout=60) as answer:
            return json.load(answer)

    headers["Authorization"] = "Bearer " + call("tokens/", username=username, password=password)["token"]
    match = call("matches/", preset="quick", opponent="bot-easy")
    path = f"matches/{match['id']}/"
    print(f"Watch at {site}/{path}")

    while match["status"] != "finished":
        if action := choose(match):
            try:
                match = call(path + "actions/", seq=match["seq"], **action)
                continue
            except HTTPError as refusal:
                if refusal.code != 409:  # 409: the match moved on, so look again
                    raise
        time.sleep(0.1)
        match = call(path)
    print(f"{match['players'][match['winner']]} wins, {max(match['score'])}-{min(match['score'])}")


def choose(match: dict[str, Any]) -> dict[str, Any] | None:
    actions = match["legal_actions"]
    if "ready" in actions:
        return {"action": "ready", "seed": secrets.token_hex(16)}
    if "move" in actions:
        return {"action": "move", "play": random.choice(match["legal_plays"])["play"]}
    if "name_double" in actions:
        return {"action": "name_double", "die": 6}
    return next(({"action": name} for name in ("roll", "take", "reject") if name in actions), None)


if __name__ == "__main__":
    main(*sys.argv[1:])
