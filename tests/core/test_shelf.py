from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from tournaments.core.shelf import Edition, Shelf


def edition(stamp):
    return Edition.read(lambda: stamp)


def test_many_who_ask_at_once_wait_for_one_computation():
    shelf, begun, go_on, made = Shelf(10, len), Event(), Event(), []

    def make():
        made.append(1)
        begun.set()
        go_on.wait(10)
        return "page"

    with ThreadPoolExecutor(8) as pool:
        asked = [pool.submit(shelf.get, "draw", edition(1), make) for _ in range(8)]
        begun.wait(10)
        assert shelf.get("other", edition(1), lambda: "not held up") == "not held up"
        go_on.set()
    assert ([each.result() for each in asked], made) == (["page"] * 8, [1])


def test_a_slow_reader_takes_a_later_edition_and_never_puts_back_an_earlier():
    shelf, earlier, later = Shelf(10, len), edition("a"), edition("b")
    assert shelf.get("draw", later, lambda: "new") == "new"
    assert shelf.get("draw", earlier, lambda: "old") == "new"
    assert shelf.get("draw", edition("c"), lambda: "newer") == "newer"


def test_the_least_recently_used_go_when_it_is_full():
    shelf = Shelf(4, len)
    for name in "abac":
        shelf.get(name, edition(1), lambda: "xx")
    assert [shelf.get(name, edition(1), lambda: "") for name in "abc"] == ["xx", "", "xx"]


def test_a_failure_is_not_kept_and_neither_is_what_it_was_to_replace():
    shelf = Shelf(4, len)
    shelf.get("draw", edition(1), lambda: "old")
    with pytest.raises(ZeroDivisionError):
        shelf.get("draw", edition(2), lambda: 1 / 0)
    assert shelf.get("draw", edition(2), lambda: "new") == "new"
