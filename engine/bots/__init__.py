"""Bots, hints and analysis: evaluators, look-ahead, cube decisions and training."""
