"""All that an organiser sees of an event. Pages read through selectors and write only through services."""

from django.contrib import admin

from tournaments.brackets.admin.events import EventAdmin
from tournaments.brackets.models import Tournament

admin.site.register(Tournament, EventAdmin)
