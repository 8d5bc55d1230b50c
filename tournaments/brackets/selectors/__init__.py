"""Reads of events, each in a number of queries that does not grow with the field."""
