"""Each side's PR in each of a stage's matches."""

from tournaments.analysis.selectors import totals_by_seat
from tournaments.brackets.models import Pairing, Result, Stage


def prs_in(stage: Stage) -> dict[str, dict[int, float]]:
    """By fixture key and entry, as they are shown. Figures that were typed in come before our own."""
    played = Pairing.objects.filter(stage=stage, result__kind=Result.Kind.PLAYED).published().order_by()
    analysed = totals_by_seat(played.exclude(match=None).values_list("match", flat=True))
    columns = (
        "key",
        "match",
        "match__player0",
        "result__player0",
        "entry0",
        "entry1",
        "result__pr0",
        "result__pr1",
    )
    found = {}
    for key, match, in_seat_0, first_player, first, second, *prs in played.values_list(*columns):
        if None in prs and (match, 0) in analysed:
            seats = (0, 1) if in_seat_0 == first_player else (1, 0)  # a file's left-hand column can be either
            prs = [analysed[match, seat].pr for seat in seats]
        if None not in prs:
            found[key] = {first: round(prs[0], 2), second: round(prs[1], 2)}
    return found
