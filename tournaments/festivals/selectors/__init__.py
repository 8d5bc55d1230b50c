"""Reads of a festival, each in a number of queries that does not grow with its events."""
