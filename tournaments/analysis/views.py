"""A player's own progress, and the drill of their blunders."""

from collections.abc import Sequence
from typing import Any, cast

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_http_methods, require_safe

from engine.notation.plays import read_play
from engine.rules.codec import position_to_json
from engine.rules.position import seen_by
from players.models import User
from tournaments.analysis.services import learning
from tournaments.analysis.totals import Totals
from tournaments.core.charts import chart_of
from tournaments.core.limits import spend
from tournaments.core.refusals import Invalid
from tournaments.matches.presenting import steps_in

#: One match says little, so each point of the chart takes in this many.
SMOOTHED = 5
PART_NAMES = {
    "checker": gettext_lazy("Checker play"),
    "cube": gettext_lazy("Cube"),
    "opening": gettext_lazy("Opening"),
    "middle": gettext_lazy("Middle game"),
    "race": gettext_lazy("Race"),
    "bear_off": gettext_lazy("Bearing off"),
}
CUBE_WORDS = {
    "double": gettext_lazy("Double"),
    "no double": gettext_lazy("No double"),
    "take": gettext_lazy("Take"),
    "drop": gettext_lazy("Drop"),
}


@require_safe
@login_required
def progress(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    played = learning.history(user.player)
    overall = sum((each.totals for each in played), Totals())
    lines = [(_("All decisions"), _smoothed([each.totals for each in played]))]
    lines += [
        (str(PART_NAMES[name]), _smoothed([each.part(name) for each in played]))
        for name in ("checker", "cube")
    ]
    parts = [
        (PART_NAMES[name], totals, 100 * totals.loss / (overall.loss or 1))
        for name, totals in learning.by_part(played).items()
    ]
    blunders = learning.blunders(user, played)
    context = {
        "overall": overall,
        "chart": chart_of(lines),
        "kinds": parts[:2],
        "phases": parts[2:],
        "matches": [(each, each.part("checker"), each.part("cube")) for each in reversed(played)],
        "blunders": [
            (each, PART_NAMES[each.phase if each.kind == "checker" else "cube"]) for each in blunders
        ],
        "next": next((each for each in blunders if not each.solved), None),
    }
    return render(request, "analysis/learning.html", context)


def _smoothed(totals: Sequence[Totals]) -> list[float | None]:
    return [sum(totals[max(0, end - SMOOTHED) : end], Totals()).pr for end in range(1, len(totals) + 1)]


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def drill(request: HttpRequest, id: int, seq: int) -> HttpResponse:
    user = cast(User, request.user)
    asked = learning.problem(user.player, id, seq)
    context = _question(asked)
    if request.method == "POST":
        spend("hint", request)
        try:
            learning.answer(user, asked, request.POST.get("answer", ""))
        except Invalid as refusal:
            context["error"] = refusal.detail
        else:
            return redirect(f"{request.path}?answered")
    elif "answered" in request.GET and (attempt := learning.last_attempt(user, asked)):
        others = learning.blunders(user, learning.history(user.player))
        unsolved = [each for each in others if not each.solved and (each.match.pk, each.seq) != (id, seq)]
        # Those that were tried and missed come round again after the rest.
        following = min(
            unsolved, key=lambda each: each.attempt.at.timestamp() if each.attempt else 0, default=None
        )
        context |= _solution(asked, attempt.answer) | {"attempt": attempt, "next": following}
    return render(request, "analysis/drill.html", context)


def _question(asked: learning.Problem) -> dict[str, Any]:
    state, seat, kind = asked.state, asked.decision["seat"], asked.decision["kind"]
    game = state.game
    cube = game.cube if state.rules.cube and not game.crawford else None
    position, owner = (
        seen_by(seat, game.position),
        None if game.cube.owner is None else game.cube.owner ^ seat,
    )
    scene = {
        "position": position_to_json(position),
        "facing": list(game.variant.opposite),
        "cube": cube and {"value": cube.value, "owner": owner, "offeredTo": None},
    }
    return {
        "match": asked.match,
        "decision": asked.decision,
        "rules": state.rules,
        "game": game,
        "opponent": asked.match.players[1 - seat],
        "score": (state.score[seat], state.score[1 - seat]),
        "position": position,
        "cube": cube and cube.value,
        "cube_owner": owner,
        "choices": [(word, CUBE_WORDS[word]) for word in learning.CUBE_ANSWERS.get(kind, ())],
        "board": {"scene": scene, "graph": steps_in(game)},
    }


def _solution(asked: learning.Problem, answer: str) -> dict[str, Any]:
    decision, game = asked.decision, asked.state.game
    words = {"answer": answer, "best": decision["best"], "played": decision["played"]}
    shown: dict[str, Any] = {key: CUBE_WORDS.get(word, word) for key, word in words.items()}
    if decision["kind"] == "checker" and game.dice:
        position = seen_by(decision["seat"], game.position)
        shown["best_steps"] = read_play(decision["best"], game.variant, position, game.dice).steps
    return shown
