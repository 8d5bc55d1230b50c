from django.contrib import admin

from tournaments.brackets.models import Ban, ProxyEntry, Tournament
from tournaments.clubs.models import Club, Custody
from tournaments.desk.ban_admin import BanAdmin
from tournaments.desk.club_admin import ClubAdmin, PeopleAdmin
from tournaments.desk.event_admin import EventAdmin
from tournaments.desk.festival_admin import FestivalAdmin
from tournaments.desk.proxy_admin import ProxyEntryAdmin
from tournaments.desk.season_admin import SeasonAdmin
from tournaments.festivals.models import Festival
from tournaments.seasons.models import Season

admin.site.register(Tournament, EventAdmin)
admin.site.register(ProxyEntry, ProxyEntryAdmin)
admin.site.register(Season, SeasonAdmin)
admin.site.register(Ban, BanAdmin)
admin.site.register(Club, ClubAdmin)
admin.site.register(Custody, PeopleAdmin)
admin.site.register(Festival, FestivalAdmin)
