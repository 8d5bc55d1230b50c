"""A small database from each release, which every later release must open and play on."""
