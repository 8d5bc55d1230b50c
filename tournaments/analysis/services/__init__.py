"""Writing analyses, and giving advice."""
