"""Smile, the binary JSON inside a BGBlitz file.

gvformat's decoder fails on a name with an accent and on text of 33 to 64 bytes, and newsmile's on BGBlitz's
header. Both let one long number take hours.
"""

import struct
from typing import Any

_HEADER = b":)\n"
_SHARES_KEYS, _SHARES_VALUES = 1, 2
_MOST_SHARED = 1024
_LONGEST_NUMBER = 10
_CONSTANTS = {0x20: "", 0x21: None, 0x22: False, 0x23: True}
_FLOATS = {0x28: (5, ">f"), 0x29: (10, ">d")}
#: The fewest bytes of a short text, by its token's top three bits.
_SHORTEST = {2: 1, 3: 33, 4: 2, 5: 34}
_ARRAY, _END_OF_ARRAY, _OBJECT, _END_OF_OBJECT, _END_OF_TEXT = range(0xF8, 0xFD)


def decode(data: bytes) -> Any:
    """Raises `ValueError`, `IndexError` or `RecursionError` on what is not Smile."""
    if not data.startswith(_HEADER):
        raise ValueError("No Smile header.")
    return _Decoder(data).value()


class _Decoder:
    def __init__(self, data: bytes) -> None:
        self.data, self.at, self.flags = data, len(_HEADER) + 1, data[len(_HEADER)]
        self.keys: list[str] = []
        self.values: list[str] = []

    def value(self) -> Any:
        token = self._byte()
        if token in _CONSTANTS:
            return _CONSTANTS[token]
        if 0xC0 <= token < 0xE0:
            return _signed(token & 0x1F)
        if token >> 5 in _SHORTEST:
            return self._short((token & 0x1F) + _SHORTEST[token >> 5], self.values, _SHARES_VALUES)
        if token in (_ARRAY, _OBJECT):
            return self._array() if token == _ARRAY else self._object()
        if token in (0x24, 0x25):
            return self._number()
        if token in _FLOATS:
            return self._float(*_FLOATS[token])
        if token in (0xE0, 0xE4):
            return self._long_text()
        if 0 < token < 0x20:
            return self.values[token - 1]
        if 0xEC <= token < 0xF0:
            return self.values[(token & 3) << 8 | self._byte()]
        raise ValueError(f"No value starts with {token:#x}.")

    def _key(self) -> str:
        token = self._byte()
        if 0x40 <= token < 0x80:
            return self.keys[token & 0x3F]
        if 0x30 <= token < 0x34:
            return self.keys[(token & 3) << 8 | self._byte()]
        if 0x80 <= token < 0xF8:
            return self._short((token & 0x3F) + (1 if token < 0xC0 else 2), self.keys, _SHARES_KEYS)
        if token in (0x20, 0x34):
            return "" if token == 0x20 else self._long_text()
        raise ValueError(f"No key starts with {token:#x}.")

    def _array(self) -> list[Any]:
        found = []
        while self.data[self.at] != _END_OF_ARRAY:
            found.append(self.value())
        self.at += 1
        return found

    def _object(self) -> dict[str, Any]:
        found = {}
        while self.data[self.at] != _END_OF_OBJECT:
            key = self._key()
            found[key] = self.value()
        self.at += 1
        return found

    def _byte(self) -> int:
        self.at += 1
        return self.data[self.at - 1]

    def _text(self, size: int) -> str:
        self.at += size
        return self.data[self.at - size : self.at].decode(errors="replace")

    def _short(self, size: int, shared: list[str], flag: int) -> str:
        text = self._text(size)
        if self.flags & flag:
            if len(shared) == _MOST_SHARED:
                shared.clear()
            shared.append(text)
        return text

    def _long_text(self) -> str:
        text = self._text(self.data.index(_END_OF_TEXT, self.at) - self.at)
        self.at += 1
        return text

    def _number(self) -> int:
        """Seven bits a byte, and six in the last, which has its top bit set."""
        number = 0
        for _ in range(_LONGEST_NUMBER):
            if (byte := self._byte()) & 0x80:
                return _signed(number << 6 | byte & 0x3F)
            number = number << 7 | byte
        raise ValueError("A number is too long.")

    def _float(self, size: int, form: str) -> float:
        bits, width = 0, struct.calcsize(form)
        for _ in range(size):
            bits = bits << 7 | self._byte() & 0x7F
        return float(struct.unpack(form, (bits % 256**width).to_bytes(width, "big"))[0])


def _signed(zigzag: int) -> int:
    return zigzag >> 1 ^ -(zigzag & 1)
