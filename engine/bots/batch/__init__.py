"""The rules over arrays of boards, for self-play and look-ahead.

`engine.rules` stays the authority: these modules only foresee, and tests hold them equal to it.
"""
