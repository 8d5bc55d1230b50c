"""Every change to an event. The admin, the API, the pages and the tasks all come through here."""
