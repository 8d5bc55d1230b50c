from django.utils.translation import gettext as _

from tournaments.formats.odds.goals import Goal


def name_of(goal: Goal) -> str:
    """As the heading of a column of chances."""
    if goal.kind == "stage":
        return _("Stage %(number)s") % {"number": goal.stage}
    if goal.kind != "round":
        return {
            "title": _("Title"),
            "prize": _("A prize"),
            "promotion": _("Promotion"),
            "relegation": _("Relegation"),
        }[goal.kind]
    if goal.from_final is None:
        return _("Upper round %(number)s") % {"number": goal.round}
    named = (_("Final"), _("Semi-final"), _("Quarter-final"))
    return (
        named[goal.from_final]
        if goal.from_final < len(named)
        else _("Last %(players)s") % {"players": 2 << goal.from_final}
    )
