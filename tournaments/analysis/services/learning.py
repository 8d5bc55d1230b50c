"""What a player's own matches can teach them: where they lose most, and their worst blunders again."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from engine.bots.evaluators import strongest
from engine.bots.review import SIEVE
from engine.bots.thinker import Thinker
from engine.notation.plays import read_play, write_play
from engine.rules.codec import Json
from engine.rules.errors import Refused
from engine.rules.match import MatchState, replay
from players.models import Player, User
from tournaments.analysis import selectors
from tournaments.analysis.models import Analysis, Attempt
from tournaments.analysis.services.summaries import Outing, outings
from tournaments.analysis.summary import GamePhase, is_drilled
from tournaments.analysis.totals import Totals
from tournaments.core.refusals import Missing, invalid
from tournaments.matches.models import Match
from tournaments.matches.selectors import match_by_id, numbered_events
from tournaments.matches.services.fair_play import check_may_study
from tournaments.matches.terms import Terms

PARTS = ("checker", "cube", *(phase.value for phase in GamePhase))
MOST_BLUNDERS = 30
CUBE_ANSWERS = {"double": ("double", "no double"), "take": ("take", "drop")}


class Blunder(NamedTuple):
    match: Match
    opponent: Player | None
    seq: int
    game: int
    kind: str
    phase: str
    loss: float
    attempt: Attempt | None

    @property
    def solved(self) -> bool:
        return self.attempt is not None and self.attempt.solved


@dataclass(frozen=True)
class Problem:
    """A decision of a finished match, with the match as it stood just before."""

    match: Match
    state: MatchState
    decision: Json


def history(player: Player) -> list[Outing]:
    return outings(player, selectors.own_play())


def by_part(played: Sequence[Outing]) -> dict[str, Totals]:
    return {name: sum((each.part(name) for each in played), Totals()) for name in PARTS}


def blunders(user: User, played: Sequence[Outing]) -> list[Blunder]:
    """The worst that are still unsolved, and then the worst of the solved."""
    tried = Attempt.objects.filter(user=user, match__in=[each.match.pk for each in played])
    attempts = {(each.match_id, each.seq): each for each in tried}
    found = [
        Blunder(each.match, each.opponent, **worst, attempt=attempts.get((each.match.pk, worst["seq"])))
        for each in played
        for worst in each.summary["worst"]
    ]
    found.sort(key=lambda each: -each.loss)
    return [
        each for solved in (False, True) for each in [b for b in found if b.solved == solved][:MOST_BLUNDERS]
    ]


def problem(player: Player, match_id: int, seq: int) -> Problem:
    match = match_by_id(match_id)
    report = Analysis.objects.filter(match=match).values_list("report", flat=True).first()
    decisions = report["decisions"] if report else ()
    decision = next((each for each in decisions if each["seq"] == seq and is_drilled(each)), None)
    if decision is None or decision["seat"] not in match.seats_of(player):
        raise Missing(_("You made no blunder at that point of that match."))
    events = (event for number, event in numbered_events(match) if number < seq)
    return Problem(match, replay(Terms.from_json(match.terms).rules, events), decision)


def last_attempt(user: User, asked: Problem) -> Attempt | None:
    return Attempt.objects.filter(user=user, match=asked.match, seq=asked.decision["seq"]).first()


def answer(user: User, asked: Problem, text: str) -> Attempt:
    check_may_study(user.player, asked.state.game.position)
    text, loss = _judge_play(asked, text) if asked.decision["kind"] == "checker" else _judge_cube(asked, text)
    outcome = {"answer": text, "loss": round(loss, 4), "at": timezone.now()}
    return Attempt.objects.update_or_create(outcome, user=user, match=asked.match, seq=asked.decision["seq"])[
        0
    ]


def _judge_cube(asked: Problem, text: str) -> tuple[str, float]:
    choices, text = CUBE_ANSWERS[asked.decision["kind"]], " ".join(text.lower().replace("_", " ").split())
    if text not in choices:
        raise invalid(
            "answer", _("Answer “%(one)s” or “%(other)s”.") % {"one": choices[0], "other": choices[1]}
        )
    return text, 0 if text == asked.decision["best"] else asked.decision["loss"]


def _judge_play(asked: Problem, text: str) -> tuple[str, float]:
    game = asked.state.game
    thinker = Thinker(asked.state, strongest(game.variant), (SIEVE,))
    assert game.dice is not None
    try:
        play = read_play(text, game.variant, thinker.position, game.dice)
    except Refused as error:
        raise invalid("answer", str(error)) from error
    if play.position == read_play(asked.decision["best"], game.variant, thinker.position, game.dice).position:
        return write_play(play.steps), 0
    plays = thinker.plays()
    chosen = [each.position for each in plays].index(play.position)
    equities = thinker.rate_plays(plays, chosen).equities
    return write_play(play.steps), float(equities.max() - equities[chosen])


def forget(player: Player) -> None:
    Attempt.objects.filter(user__player=player).delete()
