from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from players.models import User
from tournaments.brackets.models import Tournament
from tournaments.brackets.selectors.overview import with_counts
from tournaments.brackets.selectors.roles import Role, events_for, role
from tournaments.core.searching import FoldedSearch
from tournaments.desk.pages import (
    admission,
    announcements,
    boards,
    corrections,
    desk,
    draw,
    entries,
    fair_play,
    matches,
    messages,
    money,
    next_week,
    qualifiers,
    records,
    roster,
    setup,
    timing,
    uploads,
    webhooks,
)

#: These take the place of Django's add, change, delete and history views, so no page edits a raw row.
PAGES = (
    ("add/", setup.NewEventPage, "brackets_tournament_add"),
    ("<int:event>/", desk.DeskPage, "event_desk"),
    ("<int:event>/change/", setup.SettingsPage, "brackets_tournament_change"),
    ("<int:event>/delete/", setup.DeletePage, "brackets_tournament_delete"),
    ("<int:event>/history/", records.LogPage, "brackets_tournament_history"),
    ("<int:event>/rules/", setup.NewRulesPage, "event_new_rules"),
    ("<int:event>/team/", records.TeamPage, "event_team"),
    ("<int:event>/share/", records.SharePage, "event_share"),
    ("<int:event>/announce/", announcements.EventAnnouncementsPage, "event_announcements"),
    ("<int:event>/webhooks/", webhooks.WebhooksPage, "event_webhooks"),
    ("<int:event>/matches/<int:pairing>/messages/", messages.MessagesPage, "event_messages"),
    ("announce/<slug:kind>/<int:pk>/", announcements.WiderAnnouncementsPage, "wider_announcements"),
    ("<int:event>/qualifiers/", qualifiers.QualifiersPage, "event_qualifiers"),
    ("<int:event>/matches/<int:pairing>/boards/", boards.BoardsPage, "event_boards"),
    (
        "<int:event>/matches/<int:pairing>/boards/<int:board>/",
        boards.BoardCorrectionPage,
        "event_board_correction",
    ),
    ("<int:event>/draw/", draw.DrawPage, "event_draw"),
    ("<int:event>/players/", entries.FieldPage, "event_players"),
    ("<int:event>/players/import/", roster.RosterPage, "event_roster"),
    ("<int:event>/copy/", next_week.CopyPage, "event_copy"),
    ("<int:event>/players/arrivals/", next_week.ArrivalsPage, "event_arrivals"),
    ("<int:event>/players/seeds/", entries.SeedsPage, "event_seeds"),
    ("<int:event>/players/<int:entry>/", entries.EntryPage, "event_entry"),
    ("<int:event>/players/invitations/", admission.InvitationsPage, "event_invitations"),
    ("<int:event>/money/", money.PaymentsPage, "event_money"),
    ("<int:event>/money/payouts/", money.PayoutsPage, "event_payouts"),
    ("<int:event>/money/purse/", money.PursePage, "event_purse"),
    ("<int:event>/matches/", matches.MatchesPage, "event_matches"),
    ("<int:event>/timing/", timing.TimingPage, "event_timing"),
    ("<int:event>/files/", uploads.UploadsPage, "event_uploads"),
    ("<int:event>/files/<int:upload>/", uploads.UploadPage, "event_upload"),
    ("<int:event>/fair-play/", fair_play.FairPlayPage, "event_fair_play"),
    ("<int:event>/matches/<int:pairing>/", matches.PairingPage, "event_pairing"),
    ("<int:event>/matches/<int:pairing>/correct/", corrections.CorrectionPage, "event_correction"),
)


class EventAdmin(FoldedSearch):
    list_display = ["event", "status", "players", "organiser"]
    list_display_links = None
    list_filter = ["status", "play"]
    list_select_related = ["owner"]
    search_fields = ["folded", "slug"]
    ordering = ["-pk"]
    actions = None
    show_facets = admin.ShowFacets.NEVER

    def get_urls(self) -> list[URLPattern]:
        guard = self.admin_site.admin_view
        return [
            path("", guard(self.changelist_view), name="brackets_tournament_changelist"),
            *(path(route, guard(page.as_view()), name=name) for route, page, name in PAGES),
        ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Tournament]:
        return with_counts(events_for(request.user))

    @admin.display(description=_("Event"), ordering="name")
    def event(self, event: Tournament) -> str:
        return format_html('<a href="{}">{}</a>', reverse("admin:event_desk", args=[event.pk]), event.name)

    @admin.display(description=_("Players"), ordering="entrants")
    def players(self, event: Tournament) -> int:
        return getattr(event, "entrants", 0)

    @admin.display(description=_("Organiser"), ordering="owner")
    def organiser(self, event: Tournament) -> User | None:
        return event.owner

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.admin_site.has_permission(request)

    def has_view_permission(self, request: HttpRequest, obj: Tournament | None = None) -> bool:
        return self.has_module_permission(request) if obj is None else role(request.user, obj) is not None

    def has_add_permission(self, request: HttpRequest) -> bool:
        return isinstance(request.user, User) and request.user.may_organise

    def has_change_permission(self, request: HttpRequest, obj: Tournament | None = None) -> bool:
        return self.has_add_permission(request) if obj is None else role(request.user, obj) is Role.OWNER

    def has_delete_permission(self, request: HttpRequest, obj: Tournament | None = None) -> bool:
        return self.has_change_permission(request, obj)
