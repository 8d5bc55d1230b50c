"""The page on which to paste a position."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.defaultfilters import floatformat
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from engine.bots.advice import Advice, advise
from engine.notation.ids import Situation, ids_of
from engine.notation.plays import write_play
from engine.rules.match import MatchState
from players.models import User
from tournaments.core import limits
from tournaments.core.refusals import Forbidden, TooOften
from tournaments.matches.services.fair_play import check_may_study
from tournaments.matches.wording import colours
from tournaments.transcripts.forms import PositionForm

TEMPLATE = "transcripts/position.html"
EXAMPLES = {
    gettext_noop("An opening 3-1"): "4HPwATDgc/ABMA:cIkFAAAAAAAE",
    gettext_noop("A 6-4 from the bar"): "XGID=a--aB-BBA--acDa-Ab-db---BA:0:0:1:64:2:0:0:13:10",
    gettext_noop("Double, or roll on?"): "XGID=-BBCCCB------------ccccc--:0:0:1:00:0:0:0:7:10",
}


@require_safe
@never_cache
def position(request: HttpRequest) -> HttpResponse:
    form = PositionForm(request.GET if "id" in request.GET else None)
    context: dict[str, Any] = {"form": form, "examples": EXAMPLES, "colours": colours()}
    if not form.is_valid():
        return render(request, TEMPLATE, context, status=400 if form.is_bound else 200)
    state = form.cleaned_data["state"]
    context |= {"form": form.following(), **_board(form.cleaned_data["situation"], state)}
    try:
        limits.spend("hint", request)
        check_may_study(request.user.player if isinstance(request.user, User) else None, state.game.position)
    except (Forbidden, TooOften) as refusal:
        response = render(request, TEMPLATE, context | {"refusal": refusal.detail}, status=refusal.status)
        if isinstance(refusal, TooOften):
            response["Retry-After"] = refusal.retry_after
        return response
    return render(request, TEMPLATE, context | _advice(advise(state)))


def _board(situation: Situation, state: MatchState) -> dict[str, Any]:
    """The side on roll is drawn light and at the bottom, so everything by seat is turned to match."""
    setting, ids = situation.setting, ids_of(situation)
    return {
        "game": state.game,
        "rules": state.rules,
        "setting": setting,
        "position": situation.facing,
        "score": (setting.score[setting.turn], setting.score[1 - setting.turn]),
        "cube": setting.cube if state.rules.cube and not state.game.crawford else None,
        "cube_owner": None if setting.owner is None else setting.owner ^ setting.turn,
        "ids": {"XGID": ids.xgid, _("Position ID and Match ID"): ids.gnubg_id},
    }


def _advice(advice: Advice) -> dict[str, Any]:
    plays = [
        {
            "text": write_play(rated.play.steps),
            "equity": f"{rated.equity:+.3f}",
            "loss": floatformat(rated.loss, 3) if rated.loss else "",
            "chances": {name: f"{chance:.1%}" for name, chance in rated.chances._asdict().items()},
        }
        for rated in advice.plays
    ]
    labels = (_("No double"), _("Double, take"), _("Double, drop"))
    return {
        "advice": advice,
        "plays": plays,
        "steps": advice.plays[0].play.steps if advice.plays else None,
        "cube_actions": [
            (label, f"{equity:+.3f}") for label, equity in zip(labels, advice.cube or (), strict=False)
        ],
    }
