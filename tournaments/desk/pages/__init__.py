"""One class a page. A button named `do` posts to its own page, whose `do_…` method calls a service."""
