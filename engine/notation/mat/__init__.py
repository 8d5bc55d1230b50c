"""Jellyfish match files (.mat), in the dialects that programs and transcribers really write."""

from engine.notation.mat.reader import read_transcript
from engine.notation.mat.record import Remark, Transcript
from engine.notation.mat.replay import Replay, read_match, replay_transcript
from engine.notation.mat.text import MAX_FILE_BYTES, Oversized
from engine.notation.mat.variations import fits_mat
from engine.notation.mat.writer import write_match

__all__ = [
    "MAX_FILE_BYTES",
    "Oversized",
    "Remark",
    "Replay",
    "Transcript",
    "fits_mat",
    "read_match",
    "read_transcript",
    "replay_transcript",
    "write_match",
]
