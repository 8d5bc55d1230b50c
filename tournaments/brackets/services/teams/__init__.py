"""Encounters between teams: their line-ups, their boards, and the result that the boards add up to."""
