"""The project: settings, routes, and the processes that serve the site and do its work."""
