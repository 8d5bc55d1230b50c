"""A parent that keeps its children running, for `crawford worker` and `crawford serve --workers`."""
