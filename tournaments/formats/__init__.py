"""Tournament formats as pure functions of one value, the `Stage`. See docs/formats.md."""
