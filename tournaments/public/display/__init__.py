"""An event as pages lay it out. Nothing here answers a request."""
