"""Two web processes each keep their own copies. A change through one is seen at once through both."""

import httpx

from tests.support.client import PASSWORD
from tests.support.processes import wait_for

PATHS = ["", "standings/", "entrants/", "wall/", "print/", "standings.csv", "pairings.csv"]
LISTS = ["pairings/", "standings/", "places/", "entries/"]
ADDRESSES = [f"/tournaments/open/{path}" for path in PATHS] + [
    f"/api/v1/tournaments/open/{path}" for path in LISTS
]


class Browser:
    """Keeps what it was sent, and asks whether it has changed."""

    def __init__(self, web):
        self.url, self.kept = web.url, {}

    def read(self, address):
        tag = {"If-None-Match": self.kept[address].headers["ETag"]} if address in self.kept else {}
        answer = httpx.get(self.url + address, headers=tag, trust_env=False)
        if answer.status_code != 304:
            self.kept[address] = answer.raise_for_status()
        return self.kept[address].text


def test_no_change_of_any_kind_leaves_a_stale_answer(cluster):
    cluster.add_web()
    cluster.start()
    director, browsers = cluster.organiser(), [Browser(web) for web in cluster.webs]
    ann, _bob = cluster.player("ann-original"), cluster.player("bob")
    director.post("tournaments/", name="Open", slug="open", play="board")
    own = director.post("tournaments/open/entries/", player="ann-original")
    guest = director.post("tournaments/open/entries/", name="Guest Original")
    director.post("tournaments/open/start/")
    [pairing] = wait_for(lambda: director.all("tournaments/open/pairings/"), "the draw")

    def everything():
        return [browser.read(address) for browser in browsers for address in ADDRESSES]

    def leaders():
        everything()
        return {
            browser.read("/tournaments/open/standings.csv").splitlines()[1].split(",")[1]
            for browser in browsers
        }

    everything()
    director.post(f"pairings/{pairing['id']}/result/", winner=guest["id"])
    assert leaders() == {'"Guest Original"'}
    director.post(f"pairings/{pairing['id']}/correction/", winner=own["id"], reason="Wrong slip")
    assert leaders() == {'"ann-original"'}
    assert all("Guest Original" in text for text in everything())
    director.post(f"entries/{guest['id']}/rename/", name="Guest Renamed")
    assert all("Guest Renamed" in text and "Guest Original" not in text for text in everything())
    ann.http.patch("me/", json={"name": "Ann Renamed"}).raise_for_status()
    assert all("Ann Renamed" in text for text in everything())
    ann.post("me/close/", password=PASSWORD)
    assert not any("Ann Renamed" in text or "ann-original" in text for text in everything())
