"""The pages around the board. They lay out a page, and the browser plays through the public API."""
