"""Backgammon as text: plays, positions, position IDs and match files."""
