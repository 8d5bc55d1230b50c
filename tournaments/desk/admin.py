from django.contrib import admin

from tournaments.brackets.models import Tournament
from tournaments.desk.event_admin import EventAdmin

admin.site.register(Tournament, EventAdmin)
