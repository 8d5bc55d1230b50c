from django.urls import include, path

from tournaments.notifications.api.views import announcements, calendars, own, pairings, webhooks

_own = [
    path("notices/", own.Notices.as_view(), name="notices"),
    path("notices/read/", own.MarkRead.as_view(), name="notices-read"),
    path("pairings/", own.Pairings.as_view(), name="own-pairings"),
    path("preferences/", own.Preferences.as_view(), name="notice-preferences"),
    path("calendar/renew/", own.RenewFeed.as_view(), name="calendar-renew"),
    path("email/confirm/", own.ConfirmAddress.as_view(), name="email-confirm"),
    path("devices/", own.Devices.as_view(), name="devices"),
    path("devices/<int:id>/", own.OneDevice.as_view(), name="device"),
]
_pairing = [
    path("messages/", pairings.Messages.as_view(), name="pairing-messages"),
    path("call/", pairings.Call.as_view(), name="pairing-call"),
    path("times/", pairings.Times.as_view(), name="pairing-times"),
    path("agree/", pairings.Agree.as_view(), name="pairing-agree"),
    path("claim/", pairings.Claim.as_view(), name="pairing-claim"),
    path("efforts/", pairings.Efforts.as_view(), name="pairing-efforts"),
]
_tournament = [
    path("announcements/", announcements.ToEvent.as_view(), name="tournament-announcements"),
    path("calendar.ics", calendars.EventCalendar.as_view(), name="tournament-calendar"),
    path("webhooks/", webhooks.Webhooks.as_view(), name="webhooks"),
    path("webhooks/<int:id>/", webhooks.OneWebhook.as_view(), name="webhook"),
    path("webhooks/<int:id>/test/", webhooks.Test.as_view(), name="webhook-test"),
    path("webhooks/<int:id>/deliveries/", webhooks.Deliveries.as_view(), name="webhook-deliveries"),
    path(
        "webhooks/<int:id>/deliveries/<int:delivery>/retry/",
        webhooks.SendAgain.as_view(),
        name="webhook-retry",
    ),
]

urlpatterns = [
    path("me/", include(_own)),
    path("pairings/<int:id>/", include(_pairing)),
    path("tournaments/<slug:slug>/", include(_tournament)),
    path(
        "festivals/<slug:slug>/announcements/",
        announcements.ToFestival.as_view(),
        name="festival-announcements",
    ),
    path("clubs/<slug:slug>/announcements/", announcements.ToClub.as_view(), name="club-announcements"),
    path("announcements/<int:id>/", announcements.OneAnnouncement.as_view(), name="announcement"),
    path("messages/<int:id>/report/", pairings.ReportMessage.as_view(), name="message-report"),
    path("players/<str:username>/mute/", own.Mute.as_view(), name="player-mute"),
    path(
        "calendars/<int:id>/<slug:token>/matches.ics", calendars.OwnCalendar.as_view(), name="calendar-feed"
    ),
]
