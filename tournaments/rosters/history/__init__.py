"""A club's past results, in from a paste or a file and out again."""
