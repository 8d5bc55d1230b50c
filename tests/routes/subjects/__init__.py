"""Each module here has `extend(world)`, which adds what the table of the same name needs."""
