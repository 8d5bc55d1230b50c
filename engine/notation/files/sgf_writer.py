"""Write a match in the Smart Game Format, as GNU Backgammon keeps its own."""

from collections.abc import Iterable, Iterator, Mapping

from sgfmill import sgf_grammar

from engine.notation.files.sgf_points import COLOURS, GAMES, OWN_TAGS, letter_of
from engine.notation.mat.sheets import Moment, Sheet, one_line, rule_tags, sheets_of
from engine.notation.mat.variations import fits_mat
from engine.rules import events as ev
from engine.rules.errors import Impossible
from engine.rules.position import Position, Roll
from engine.rules.rules import Goal, Rules
from engine.rules.words import gettext as _

_PROPERTIES = {"Event": "EV", "Round": "RO", "Site": "PC", "EventDate": "DT"}
_CUBE_WORDS: Mapping[type, str] = {ev.Doubled: "double", ev.Took: "take", ev.Dropped: "drop"}


def write_sgf(
    rules: Rules, events: Iterable[ev.Event], players: tuple[str, str], tags: Mapping[str, str] | None = None
) -> str:
    """The match so far. Seat 0 is White, and `tags` are those of a .mat file."""
    if not fits_mat(rules):
        raise Impossible(_("An .sgf file can hold backgammon, Nackgammon or Hypergammon, and no other game."))
    sheets, ruling = sheets_of(rules, events)
    names = "".join(_property(f"P{colour}", name) for colour, name in zip(COLOURS, players, strict=True))
    about = "".join(
        _property(_PROPERTIES[name], value.replace(".", "-") if name == "EventDate" else value)
        for name, value in (tags or {}).items()
        if name in _PROPERTIES and value
    )
    own = {
        name: value for name, value in rule_tags(rules).items() if name in ("CubeLimit", "Gammons")
    } | ruling
    about += _property(OWN_TAGS, *(f"{name}:{value}" for name, value in own.items()))
    return "".join(
        "(;"
        + "\n;".join([_root(rules, sheet, names + about * (sheet is sheets[0])), *_nodes(rules, sheet)])
        + ")\n"
        for sheet in sheets
    )


def _property(name: str, *values: str) -> str:
    return name + "".join(
        f"[{sgf_grammar.escape_text(one_line(value).encode()).decode()}]" for value in values
    )


def _root(rules: Rules, sheet: Sheet, about: str) -> str:
    length = rules.length if rules.goal is Goal.POINTS else 0
    info = f"MI[length:{length}][game:{sheet.start.number - 1}][ws:{sheet.score[0]}][bs:{sheet.score[1]}]"
    switches = {
        "NoCube": not rules.cube,
        "Crawford": rules.crawford,
        "CrawfordGame": sheet.start.crawford,
        "Jacoby": rules.jacoby,
        **{word: slug == rules.games[0] for slug, word in GAMES.items()},
    }
    root = f"FF[4]GM[6]CA[UTF-8]AP[Crawford:1]{info}{about}"
    if words := [word for word, on in switches.items() if on]:
        root += f"RU[{':'.join(words)}]"
    if (result := sheet.result) and result.winner is not None:
        root += f"RE[{COLOURS[result.winner]}+{result.points}{'R' * (result.how == 'resigned')}]"
    return root


def _nodes(rules: Rules, sheet: Sheet) -> Iterator[str]:
    if sheet.start.position != rules.variant(1).position:
        turns = (moment.after.game.turn for moment in sheet.moments)
        yield _set_up(next((turn for turn in turns if turn is not None), 0), sheet.start.position)
    for moment in sheet.moments:
        yield from _moves(moment)
    if sheet.idle:
        yield _dice_set(*sheet.idle)


def _moves(moment: Moment) -> Iterator[str]:
    dice = moment.before.game.dice
    match moment.event:
        case ev.Moved(seat, steps) if dice:
            letters = "".join(letter_of(seat, step.source) + letter_of(seat, step.target) for step in steps)
            yield f"{COLOURS[seat]}[{max(dice)}{min(dice)}{letters}]"
        case ev.Passed(seat) if dice:
            yield f"{COLOURS[seat]}[{max(dice)}{min(dice)}]"
        case ev.PositionSet(seat, position):
            if dice:
                yield _dice_set(seat, dice)
            yield _set_up(1 - seat, position)
        case ev.Doubled(seat) | ev.Took(seat) | ev.Dropped(seat):
            yield f"{COLOURS[seat]}[{_CUBE_WORDS[type(moment.event)]}]"


def _dice_set(seat: int, dice: Roll) -> str:
    return f"PL[{COLOURS[seat]}]DI[{max(dice)}{min(dice)}]"


def _set_up(turn: int, position: Position) -> str:
    node = f"PL[{COLOURS[turn]}]AE[a:y]"
    for seat, side in enumerate(position):
        counts = enumerate((*side.points, side.bar), 1)
        if letters := [letter_of(seat, point) for point, count in counts for _checker in range(count)]:
            node += _property(f"A{COLOURS[seat]}", *letters)
    return node
