from django.urls import path

from tournaments.public import club_urls
from tournaments.public.views import (
    attaching,
    draw,
    embed,
    entries,
    exports,
    lists,
    odds,
    prizes,
    reporting,
    seasons,
    venue,
)

app_name = "public"
urlpatterns = [
    path("", lists.events, name="events"),
    *club_urls.urlpatterns,
    path("tournaments/<slug:slug>/", draw.draw, name="event"),
    path("tournaments/<slug:slug>/standings/", lists.standings, name="standings"),
    path("tournaments/<slug:slug>/entrants/", lists.entrants, name="entrants"),
    path("tournaments/<slug:slug>/standings.csv", exports.standings_csv, name="standings_csv"),
    path("tournaments/<slug:slug>/pairings.csv", exports.pairings_csv, name="pairings_csv"),
    path("tournaments/<slug:slug>/prizes/", prizes.prizes, name="prizes"),
    path("tournaments/<slug:slug>/embed/", embed.embed, name="embed"),
    path("seasons/<slug:slug>/", seasons.season, name="season"),
    path("seasons/<slug:slug>/standings.csv", seasons.season_csv, name="season_csv"),
    path("tournaments/<slug:slug>/odds/", odds.odds, name="odds"),
    path("tournaments/<slug:slug>/wall/", venue.wall, name="wall"),
    path("tournaments/<slug:slug>/print/", venue.draw_sheet, name="draw_sheet"),
    path("tournaments/<slug:slug>/print/pairings/", venue.pairing_sheet, name="pairing_sheet"),
    path("tournaments/<slug:slug>/enter/", entries.Enter.as_view(), name="enter"),
    path("entries/<int:pk>/check-in/", entries.CheckIn.as_view(), name="check_in"),
    path("entries/<int:pk>/last-chance/", entries.LastChance.as_view(), name="last_chance"),
    path("entries/<int:pk>/re-enter/", entries.ReEnter.as_view(), name="re_enter"),
    path("entries/<int:pk>/withdraw/", entries.Withdraw.as_view(), name="withdraw"),
    path("entries/<int:pk>/accept/", entries.Accept.as_view(), name="accept"),
    path("entries/<int:pk>/disown/", entries.Disown.as_view(), name="disown"),
    path("pairings/<int:pk>/report/", reporting.ReportResult.as_view(), name="report"),
    path("pairings/<int:pk>/file/", attaching.AttachFile.as_view(), name="file"),
    path("reports/<int:pk>/confirm/", reporting.Confirm.as_view(), name="confirm"),
    path("reports/<int:pk>/reject/", reporting.Reject.as_view(), name="reject"),
]
