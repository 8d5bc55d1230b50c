from django.http import HttpRequest

from tournaments.clubs.models import Club
from tournaments.desk.paged_admin import PagedAdmin
from tournaments.desk.pages.admission import BansPage


class BanAdmin(PagedAdmin):
    pages = (("", BansPage, "brackets_ban_changelist"),)

    def has_module_permission(self, request: HttpRequest) -> bool:
        return request.user.is_superuser or Club.objects.directed_by(request.user).exists()
