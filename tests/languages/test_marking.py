"""Every page of the route tables is drawn in the pseudo-language, and each form's answer too."""

import re
from zoneinfo import available_timezones

import pytest
from django.apps import apps
from django.contrib.messages import get_messages
from django.db import transaction

from tests.languages import pseudo
from tests.routes.test_roles import ROLES, TABLE, Caller
from tests.routes.world import World

TYPED = (
    "name",
    "username",
    "slug",
    "description",
    "email",
    "seed",
    "url",
    "note",
    "number",
    "reason",
    "ending",
)
#: Typed too, but in no such column: a note, a side pool, a file's player, a pair, initials and a slug.
ALSO_TYPED = {"A note", "side", "somebody", "Ada & Sam", "the", "opp", "backgammon"}
#: Django's admin leaves its search icon unmarked, and names a formset's hidden fields.
DJANGOS = re.compile("^Search$|_FORMS")
#: With commas for decimal points, a browser would misread these.
LOCALISED_NUMBER = re.compile(
    r"""\s(?:style|x|y|[xy][12]|c[xy]|width|height|min|max|step|data-[\w-]+)="[^"\[{]*\d,\d+(?:%|px|em|rem|;|")"""
)


@pytest.fixture(scope="module")
def catalogue(tmp_path_factory):
    pseudo.write(folder := tmp_path_factory.mktemp("locale"))
    return folder


@pytest.fixture
def disguised(settings, catalogue):
    settings.LOCALE_PATHS = [catalogue]
    settings.LANGUAGES = [(pseudo.CODE, "Псевдо"), *settings.LANGUAGES]


def typed_by_people():
    found = set()
    for model in apps.get_models():
        for field in model._meta.concrete_fields:
            is_speech = field.name == "text" and model._meta.app_label == "notifications"
            if (field.name in TYPED or is_speech) and not model.__module__.startswith("django."):
                rows = model._base_manager.all()
                rows = (
                    rows.exclude(owner=None) if model.__name__ == "Preset" and field.name == "name" else rows
                )
                found.update(map(str, rows.values_list(field.name, flat=True)))
    return (found | ALSO_TYPED | available_timezones()) - {""}


def test_unmarked_text_is_noticed():
    page = f'<p title="Hello">{pseudo.disguise("The final")} <b>Ann Lee</b> wins <code>x = True</code></p>'
    assert pseudo.english_in(page, {"Ann Lee"}) == {"Hello", "wins"}


def test_no_page_has_unmarked_text(db, disguised):
    world, found = World(), {}
    callers, typed = {role: Caller(world, role) for role in ROLES}, typed_by_people()
    for caller in callers.values():
        caller.browser.defaults["HTTP_ACCEPT_LANGUAGE"] = pseudo.CODE
    for row in (row for row in TABLE if row.part != "api"):
        allowed = [role for role, status in zip(ROLES, row.statuses, strict=True) if status[0] in "23"]
        for role in {*allowed[:1], *({"player", "organiser"} & set(allowed) if row.method == "GET" else ())}:
            with transaction.atomic():
                answer = callers[role]._send(row, world.fill(row.path))
                said = [f"<p>{message}</p>" for message in get_messages(answer.wsgi_request)]
                transaction.set_rollback(True)
            is_page = answer.get("Content-Type", "").startswith("text/html")
            html = "".join([answer.getvalue().decode() if is_page else "", *said])
            for text in pseudo.english_in(html, typed | set(re.findall(r'"([^"]+)"', row.body))):
                found.setdefault(text, row.path)
    unmarked = [f"{path}: {text}" for text, path in found.items() if not DJANGOS.search(text)]
    assert not unmarked, "\n".join(unmarked)


def test_no_number_meant_for_the_browser_is_localised(db):
    world, found = World(), {}
    caller = Caller(world, "superuser")
    caller.browser.defaults["HTTP_ACCEPT_LANGUAGE"] = "de"
    for row in (row for row in TABLE if row.part != "api" and row.method == "GET"):
        answer = caller._send(row, world.fill(row.path))
        if wrong := LOCALISED_NUMBER.findall(answer.getvalue().decode(errors="replace")):
            found[row.path] = wrong[:3]
    assert found == {}
