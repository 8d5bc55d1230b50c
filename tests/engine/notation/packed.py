"""Matches of our own in eXtreme Gammon's and BGBlitz's forms, as they are saved before any analysis."""

import gzip
import io
import json
import struct
import zipfile
import zlib

from engine.rules import events as ev
from engine.rules.match import apply, new_match
from engine.rules.position import seen_by


def moments(rules, log):
    state = new_match(rules)
    for event in log:
        before, state = state, apply(state, event)
        yield event, before.game, state.game


def xg_records(rules, log, names):
    def record(kind, *fields):
        data = bytearray(2560)
        data[8] = kind
        for form, at, *values in fields:
            struct.pack_into(f"<{form}", data, at, *values)
        return bytes(data)

    def board(own, other):
        return -other.bar, *(a - b for a, b in zip(own.points, other.points[::-1], strict=True)), own.bar

    left, right = (name.encode("utf-16-le") for name in names)
    found = [record(0, ("i", 92, rules.length), ("?", 100, True), ("258s258s", 880, left, right))]
    for event, before, after in moments(rules, log):
        match event:
            case ev.GameStarted(score=score):
                found.append(record(1, ("2i", 12, *score)))
            case ev.Took(seat) | ev.Dropped(seat):
                found.append(record(2, ("3i", 12, 2 * seat - 1, 1, isinstance(event, ev.Took))))
            case ev.Moved(seat) | ev.Passed(seat):
                boards = *board(*before.position), *board(*seen_by(seat, after.position))
                found.append(
                    record(3, ("52b", 9, *boards), ("i", 64, 1 - 2 * seat), ("2i", 100, *before.dice))
                )
            case ev.GameOver(winner, points, score=score):
                found.append(record(4, ("2i", 12, *score), ("2i", 24, 1 - 2 * winner, points)))
    return b"".join(found)


def as_xg(records):
    return b"RGMH".ljust(8232, b"\0") + zlib.compress(records, 1)


def bgf_match(state, log, names):
    games = []
    for event, before, _ in moments(state.rules, log):
        match event:
            case ev.GameStarted(score=score):
                games.append({"scoreGreen": score[0], "scoreRed": score[1], "moves": []})
            case ev.Moved(seat, steps):
                _move(games, seat, before.dice, [step[:2] for step in steps])
            case ev.Passed(seat):
                _move(games, seat, (5, 7), [before.dice])
            case ev.Doubled(seat) | ev.Took(seat) | ev.Dropped(seat):
                _move(games, seat, ([ev.Doubled, ev.Took, ev.Dropped].index(type(event)) + 1, 7), [])
            case ev.GameOver(points=points):
                games[-1]["wonPoints"] = points
    return {
        **{"nameGreen": names[0], "nameRed": names[1], "matchlen": state.rules.length, "useCrawford": True},
        **{"finalGreen": state.score[0], "finalRed": state.score[1], "games": games},
    }


def _move(games, seat, dice, hops):
    sources, targets = zip(*(hops + [(-1, -1)] * 4)[:4], strict=True)
    move = {"player": 2 * seat - 1, "red": dice[0], "green": dice[1], "from": [*sources], "to": [*targets]}
    games[-1]["moves"].append(move)


def as_bgf(body):
    header = {"format": "BGF", "version": "1.0", "compress": True, "useSmile": True}
    return json.dumps(header).encode() + b"\n" + gzip.compress(body, 1, mtime=0)


def as_smile(document):
    keys = []

    def write(value):
        if isinstance(value, bool):
            return bytes([0x22 + value])
        if isinstance(value, int):
            zigzag = value << 1 ^ value >> 31
            return bytes([0xC0 + zigzag] if zigzag < 32 else [0x24, zigzag >> 6, 0x80 | zigzag & 63])
        if isinstance(value, str):
            text = value.encode()
            return bytes([(0x3F if value.isascii() else 0x7E) + len(text)]) + text
        if isinstance(value, list):
            return b"\xf8" + b"".join(map(write, value)) + b"\xf9"
        return b"\xfa" + b"".join(key(name) + write(each) for name, each in value.items()) + b"\xfb"

    def key(name):
        if name in keys:
            return bytes([0x40 + keys.index(name)])
        keys.append(name)
        return bytes([0x7F + len(name)]) + name.encode()

    return b":)\n\x01" + write(document)


def as_zip(files, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()
