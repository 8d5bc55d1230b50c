"""A kind and its parameters as a sentence, in the reader's language and with today's names.

A parameter is text, a number, a list of parameters, or one of these objects:

- `{"kind", "params"}`: a phrase;
- `{"time"}`: an instant in ISO 8601;
- `{"amount"}`: money, as a decimal string;
- `{"player", "entry", "number", "name"}`: an entry, with the name that it had then, and any `namesake`;
- `{"player", "name"}`: an account, with the username that it had then;
- `{"player", "person"}`: one of a pair or a team, or anyone else apart from their entries;
- `{"player", "name", "former"}`: a name that a player has given up, which is read as it was.
"""

from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from typing import Any

from django.utils import timezone
from django.utils.formats import date_format, number_format
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from players.models import Player
from tournaments.brackets.audit.sentences import SENTENCES
from tournaments.brackets.labels import entry_label
from tournaments.core.names import name_in_words
from tournaments.core.numbers import grouped

Params = Mapping[str, Any]
Players = Mapping[int, Player]


def people_in(value: object) -> Iterator[dict[str, Any]]:
    """Each entry or account that a parameter names, at any depth."""
    if isinstance(value, dict) and "player" in value:
        yield value
    elif isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from people_in(part)


def players_named(all_params: Iterable[Params]) -> Players:
    return Player.objects.in_bulk({each["player"] for params in all_params for each in people_in(params)})


def in_words(kind: str, params: Params, players: Players | None = None) -> str:
    players = players_named([params]) if players is None else players
    return fill(SENTENCES[kind], params, players)


def fill(sentence: StrOrPromise, params: Params, players: Players) -> str:
    words = {name: value if name == "count" else _said(value, players) for name, value in params.items()}
    named = {name: name_in_words(str(words[name])) for name in words.keys() & {"title"}}
    return str(sentence % (words | named))


def _said(value: Any, players: Players) -> str:
    if isinstance(value, list):
        return ", ".join(_said(each, players) for each in value)
    if not isinstance(value, dict):
        return grouped(value) if isinstance(value, int) else str(value)
    if "kind" in value:
        return in_words(value["kind"], value["params"], players)
    if "amount" in value:
        return number_format(value["amount"], force_grouping=True)
    if "time" in value:
        return date_format(timezone.localtime(datetime.fromisoformat(value["time"])), _("Y-m-d H:i T"))
    player = players.get(value["player"])
    if player is None or player.is_closed:
        return _("a former player")
    if "former" in value:
        return str(value["name"])
    if "person" in value:
        return str(player)
    if "entry" not in value:
        return player.username
    return entry_label(player, value["number"], value.get("namesake", 0))
