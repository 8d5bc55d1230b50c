from django.contrib import admin

from tournaments.brackets.models import ProxyEntry, Tournament
from tournaments.desk.event_admin import EventAdmin
from tournaments.desk.proxy_admin import ProxyEntryAdmin

admin.site.register(Tournament, EventAdmin)
admin.site.register(ProxyEntry, ProxyEntryAdmin)
