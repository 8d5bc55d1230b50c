"""Names that are stored and sent to programs in English, put into the reader's language as they are shown.

They come from the engine, the formats and the shipped presets. Any other text is shown as it is.
"""

import re

from django.conf import settings
from django.utils.translation import get_language, gettext_noop, ngettext
from django.utils.translation import gettext as _

_GAMES_AND_PRESETS = {
    gettext_noop("Backgammon"),
    gettext_noop("Nackgammon"),
    gettext_noop("Hypergammon"),
    gettext_noop("Acey-Deucey"),
    gettext_noop("Plakoto"),
    gettext_noop("Fevga"),
    gettext_noop("Portes"),
    gettext_noop("Tavli"),
    gettext_noop("Standard"),
    gettext_noop("No cube"),
    gettext_noop("Quick"),
    gettext_noop("Tournament"),
    gettext_noop("Money"),
    gettext_noop("Slow"),
    gettext_noop("Imported"),
    gettext_noop("Backgammon with the doubling cube."),
    gettext_noop("Backgammon without doubling. Gammons count."),
    gettext_noop("One game, worth 1, 2 or 3."),
    gettext_noop("A longer match, on the clock."),
    gettext_noop("A set number of games with the Jacoby rule. No stakes are handled."),
    gettext_noop("Four back checkers make a longer fight."),
    gettext_noop("Three checkers each, and over in minutes."),
    gettext_noop("All checkers start off the board, and a 1-2 is the best roll."),
    gettext_noop("Lone checkers are pinned, not hit."),
    gettext_noop("Both run the same way, and one checker holds a point."),
    gettext_noop("Portes, Plakoto and Fevga in turn."),
    gettext_noop("A day for each move. Play when it suits you."),
}
_FORMATS_AND_TIE_BREAKS = {
    gettext_noop("Single elimination"),
    gettext_noop("Double elimination"),
    gettext_noop("Main and consolation"),
    gettext_noop("Round robin"),
    gettext_noop("Swiss"),
    gettext_noop("Lives Swiss"),
    gettext_noop("Qualifiers"),
    gettext_noop("Head-to-head"),
    gettext_noop("Buchholz"),
    gettext_noop("Buchholz without the worst"),
    gettext_noop("Sonneborn-Berger"),
    gettext_noop("Point difference"),
    gettext_noop("Mean PR"),
    gettext_noop("Boards won"),
    gettext_noop("Order of the draw"),
}
_DRAWS_AND_ROUNDS = {
    gettext_noop("Main draw"),
    gettext_noop("Third place"),
    gettext_noop("Upper bracket"),
    gettext_noop("Lower bracket"),
    gettext_noop("Consolation"),
    gettext_noop("Last chance"),
    gettext_noop("Group %(number)s"),
    gettext_noop("Qualifier %(number)s"),
    gettext_noop("Round %(number)s"),
    gettext_noop("Quarter-final"),
    gettext_noop("Semi-final"),
    gettext_noop("Final"),
    gettext_noop("Third-place match"),
    gettext_noop("Grand final"),
    gettext_noop("Grand final replay"),
    gettext_noop("Upper round %(number)s"),
    gettext_noop("Upper quarter-final"),
    gettext_noop("Upper semi-final"),
    gettext_noop("Upper final"),
    gettext_noop("Consolation round %(number)s"),
    gettext_noop("Consolation quarter-final"),
    gettext_noop("Consolation semi-final"),
    gettext_noop("Consolation final"),
    gettext_noop("Last chance round %(number)s"),
    gettext_noop("Last chance quarter-final"),
    gettext_noop("Last chance semi-final"),
    gettext_noop("Last chance final"),
    gettext_noop("Lower round %(number)s"),
    gettext_noop("Lower final"),
}
_FATES = {
    gettext_noop("Champion"),
    gettext_noop("Out"),
    gettext_noop("Withdrawn"),
    gettext_noop("Level at the cut"),
    gettext_noop("Did not qualify"),
    gettext_noop("Disqualified"),
    gettext_noop("Re-entered"),
    gettext_noop("Withdrawn, with results struck out"),
}
_KNOWN = _GAMES_AND_PRESETS | _FORMATS_AND_TIE_BREAKS | _DRAWS_AND_ROUNDS | _FATES
_FATE_IN_ROUND = {
    "In": gettext_noop("To play: %(round)s"),
    "Lost in": gettext_noop("Lost: %(round)s"),
    "Out in": gettext_noop("Out: %(round)s"),
    "Won": gettext_noop("Won: %(round)s"),
}
_IN_ROUND = re.compile(f"({'|'.join(_FATE_IN_ROUND)}) (?:the )?(.+)")
_LIVES = re.compile(r"([0-9]+) li(?:fe|ves) left")


def name_in_words(name: str) -> str:
    """Such as "Group B, round 3" or "Lost in the semi-final"."""
    if get_language() == settings.LANGUAGE_CODE:
        return name
    if whole := _known(name):
        return whole
    first, _comma, second = name.partition(", ")
    if (group := _known(first)) and (round_name := _known(second.capitalize())):
        return _("%(group)s, %(round)s") % {"group": group, "round": round_name}
    if (fate := _IN_ROUND.fullmatch(name)) and (round_name := _known(fate[2].capitalize())):
        return _(_FATE_IN_ROUND[fate[1]]) % {"round": round_name}
    if lives := _LIVES.fullmatch(name):
        return ngettext("%(count)s life left", "%(count)s lives left", int(lives[1])) % {"count": lives[1]}
    return name


def _known(name: str) -> str:
    if name in _KNOWN:
        return _(name)
    stem, _space, number = name.rpartition(" ")
    numbered = f"{stem} %(number)s"
    return _(numbered) % {"number": number} if numbered in _KNOWN else ""
