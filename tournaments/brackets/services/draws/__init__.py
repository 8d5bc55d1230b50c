"""Making a draw, previewing it and storing it."""
