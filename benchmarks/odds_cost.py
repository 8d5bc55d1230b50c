"""The CPU time of an event's odds for 256 entrants, against that of 50 results in the same event."""

from benchmarks.draws import Director, seconds  # sets Django up

# isort: split
from functools import partial

from django.core.management import call_command

from benchmarks.verdicts import Verdicts
from tournaments.brackets.models import Tournament
from tournaments.brackets.services.entries import joining
from tournaments.brackets.services.lifecycle import running, setup
from tournaments.brackets.services.lifecycle.advancing import advance
from tournaments.brackets.services.results import recording
from tournaments.forecasts.services import odds

ENTRANTS, RESULTS = 256, 50
KNOCKOUT: dict[str, object] = {"format": "single_elimination"}
EVENTS: dict[str, list[dict[str, object]]] = {
    "single elimination": [KNOCKOUT],
    "double elimination": [{"format": "double_elimination"}],
    "consolation": [{"format": "consolation"}],
    "Swiss": [{"format": "swiss"}],
    "lives Swiss": [{"format": "lives_swiss", "lives": 3}],
    "32 groups, then knock-out": [{"format": "round_robin", "groups": 32, "advance": 2}, KNOCKOUT],
}


def enter_results(director: Director, tournament: Tournament) -> None:
    for pairing in tournament.pairings.open()[:RESULTS]:
        recording.enter(director.user, pairing, pairing.entry0_id or 0)
        advance(tournament.pk)


def main() -> None:
    call_command("migrate", verbosity=0)
    director, verdicts = Director(), Verdicts()
    for number, (name, stages) in enumerate(EVENTS.items()):
        settings = {"name": name, "slug": f"event-{number}", "play": "board", "purse": {"public": True}}
        tournament = setup.create(director.user, settings, stages)
        joining.enter_many(
            director.user, tournament, [joining.Entrant(name=f"Player {n}") for n in range(ENTRANTS)]
        )
        running.start(director.user, tournament)
        advance(tournament.pk)
        cost = seconds(partial(odds.work_out, tournament.pk))
        results = seconds(partial(enter_results, director, tournament))
        runs = odds.current(tournament).runs
        figure = (
            f"{name}: {cost / results:.2f} of {RESULTS} results ({cost:.2f} s, {runs or 'exact, no'} runs)"
        )
        verdicts.judge(figure, "under 1", cost < results)
    verdicts.exit()


if __name__ == "__main__":
    main()
