"""Each entry's chance of the title, and of whatever else is played for."""
