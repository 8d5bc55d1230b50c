"""What a release made public is still there, and takes what it took then."""

import json
import re

import pytest

from tests.releases.fixture import all_fixtures, describe_surface
from tests.support.site import Site

KINDS = "api app column command entry error field flag model python route setting task variable"


@pytest.fixture(scope="module")
def now(tmp_path_factory):
    return json.loads(describe_surface(Site(tmp_path_factory.mktemp("surface")), "--now"))


@pytest.fixture(params=all_fixtures(), ids=lambda fixture: fixture.version)
def then(request):
    return json.loads(request.param.surface.read_bytes())


def spelt_out(surface):
    """The admin's one route to its apps lists them all, and so stands for a route to each."""
    for name, shape in surface.items():
        start, apps, end = re.fullmatch(r"(.*?)(?:\(\?P<>([\w|]+)\)(.*))?", name).groups("")
        yield from ((start + app + end, shape) for app in apps.split("|"))


def losses(then, now):
    now = dict(spelt_out(now))
    for name, shape in spelt_out(then):
        if name not in now:
            yield f"{name}: gone"
        elif not (
            takes_the_calls_of(shape, now[name]) if shape.startswith("(") else shape in ("", now[name])
        ):
            yield f"{name}: was {shape}, is {now[name]}"


def takes_the_calls_of(old, new):
    (old_order, old_all), (new_order, new_all) = parameters(old), parameters(new)
    return (
        new.startswith("(")
        and new_order[: len(old_order)] == old_order
        and old_all.keys() <= new_all.keys()
        and all(optional or old_all.get(name) is False for name, optional in new_all.items())
    )


def parameters(signature):
    """Those that can be given by position, and whether each of all of them is optional."""
    words = signature.strip("()").replace(",", " ").split()
    star = next((at for at, word in enumerate(words) if word.startswith("*")), len(words))
    optional = {word.rstrip("="): word.endswith("=") or word[0] == "*" for word in words if word.strip("*/")}
    return [word.rstrip("=") for word in words[:star] if word != "/"], optional


def test_nothing_that_was_released_has_gone(then, now):
    lost = "\n".join(losses(then, now))
    assert not lost, lost


def test_the_entry_points_that_the_docs_give_exist(now):
    assert {"entry config.asgi:application", "entry config.celery:app", "entry config.cli:main"} <= set(now)


@pytest.mark.parametrize("kind", KINDS.split())
def test_a_loss_of_any_kind_is_seen(then, now, kind):
    name = next(name for name in then if name.startswith(f"{kind} "))
    assert f"{name}: gone" in losses(then, {key: shape for key, shape in now.items() if key != name})


@pytest.mark.parametrize(
    ("old", "new", "kept"),
    [
        ("(a, b=)", "(a, b=, c=, *, d=)", True),
        ("(a, *, b)", "(a=, b=)", True),
        ("(a, b=)", "(a, b)", False),
        ("(a, b=)", "(a, c=, b=)", False),
        ("(a, b=)", "(a, *, b=)", False),
        ("(a, b)", "(a, c)", False),
        ("(*, a=)", "(*, a=, b)", False),
        ("(*, a=)", "(*)", False),
        ("()", "", False),
        ("integer", "string", False),
    ],
)
def test_a_shape_may_only_gain_what_is_optional(old, new, kept):
    assert (not list(losses({"name": old}, {"name": new}))) == kept
