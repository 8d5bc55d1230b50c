from django.urls import include, path

from tournaments.brackets.api.views import directing, entries, results, sittings, tournaments, uploads

_tournament = [
    path("", tournaments.OneTournament.as_view(), name="tournament"),
    path("pairings/", tournaments.Pairings.as_view(), name="tournament-pairings"),
    path("standings/", tournaments.Standings.as_view(), name="tournament-standings"),
    path("forecast/", tournaments.Forecast.as_view(), name="tournament-forecast"),
    path("matches.zip", tournaments.Archive.as_view(), name="tournament-matches-zip"),
    path("entries/", entries.Entries.as_view(), name="tournament-entries"),
    path("seeds/", directing.Seeds.as_view(), name="tournament-seeds"),
    path("start/", directing.Start.as_view(), name="tournament-start"),
    path("close/", directing.Close.as_view(), name="tournament-close"),
    path("draft/", directing.Draft.as_view(), name="tournament-draft"),
    path("swap/", directing.Swap.as_view(), name="tournament-swap"),
    path("redraw/", directing.Redraw.as_view(), name="tournament-redraw"),
    path("publish/", directing.Publish.as_view(), name="tournament-publish"),
    path("desk/", directing.Desk.as_view(), name="tournament-desk"),
    path("audit/", directing.Audit.as_view(), name="tournament-audit"),
    path("assistants/", directing.Assistants.as_view(), name="tournament-assistants"),
    path("assistants/<str:username>/", directing.OneAssistant.as_view(), name="tournament-assistant"),
]
_entry = [
    path("check-in/", entries.CheckIn.as_view(), name="entry-check-in"),
    path("last-chance/", entries.LastChance.as_view(), name="entry-last-chance"),
    path("withdraw/", entries.Withdraw.as_view(), name="entry-withdraw"),
    path("rejoin/", entries.Rejoin.as_view(), name="entry-rejoin"),
    path("re-enter/", entries.ReEnter.as_view(), name="entry-re-enter"),
    path("admit/", entries.Admit.as_view(), name="entry-admit"),
    path("disqualify/", entries.Disqualify.as_view(), name="entry-disqualify"),
    path("substitute/", entries.Substitute.as_view(), name="entry-substitute"),
]
_pairing = [
    path("", tournaments.OnePairing.as_view(), name="pairing"),
    path("result/", results.EnterResult.as_view(), name="pairing-result"),
    path("walkover/", results.Walkover.as_view(), name="pairing-walkover"),
    path("no-show/", results.NoShow.as_view(), name="pairing-no-show"),
    path("revisions/", results.Revisions.as_view(), name="pairing-revisions"),
    path("correction/", results.Correct.as_view(), name="pairing-correction"),
    path("correction/preview/", results.PreviewCorrection.as_view(), name="pairing-correction-preview"),
    path("reports/", results.Reports.as_view(), name="pairing-reports"),
    path("file/", uploads.AttachFile.as_view(), name="pairing-file"),
    path("file/preview/", uploads.PreviewFile.as_view(), name="pairing-file-preview"),
    path("begin/", sittings.Begin.as_view(), name="pairing-begin"),
    path("table/", sittings.Table.as_view(), name="pairing-table"),
    path("switch/", sittings.Switch.as_view(), name="pairing-switch"),
    path("deadline/", sittings.Deadline.as_view(), name="pairing-deadline"),
    path("pause/", sittings.Pause.as_view(), name="pairing-pause"),
    path("resume/", sittings.Resume.as_view(), name="pairing-resume"),
    path("add-time/", sittings.AddTime.as_view(), name="pairing-add-time"),
    path("penalty/", sittings.Penalty.as_view(), name="pairing-penalty"),
    path("retry-bot/", sittings.RetryBot.as_view(), name="pairing-retry-bot"),
]

urlpatterns = [
    path("tournaments/", tournaments.Tournaments.as_view(), name="tournaments"),
    path("tournaments/<slug:slug>/", include(_tournament)),
    path("tournament-templates/", tournaments.Templates.as_view(), name="tournament-templates"),
    path("forecasts/", tournaments.PlanForecast.as_view(), name="forecasts"),
    path("entries/<int:id>/", include(_entry)),
    path("pairings/<int:id>/", include(_pairing)),
    path("reports/<int:id>/confirm/", results.ConfirmReport.as_view(), name="report-confirm"),
    path("reports/<int:id>/reject/", results.RejectReport.as_view(), name="report-reject"),
    path("notes/<int:id>/dismiss/", directing.DismissNote.as_view(), name="note-dismiss"),
]
