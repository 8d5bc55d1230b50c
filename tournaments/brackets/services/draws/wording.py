"""A change of seats, as the director reads it before confirming."""

from collections.abc import Mapping

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.brackets.services.draws.storing import Reseating


def in_words(reseating: Reseating, names: Mapping[int | None, str]) -> str:
    before = [names[seat] for seat in reseating.before if seat]
    after = [names[seat] for seat in reseating.after or () if seat]
    sentences = [_seats_changed(before, after) if reseating.after else _dropped(before)]
    if reseating.bye:
        sentences.append(_("%(name)s gets a bye.") % {"name": after[0]})
    if reseating.begun:
        sentences.append(
            _("Its result is voided.") if reseating.result else _("The match under way is voided.")
        )
    return " ".join(sentences)


def _dropped(before: list[str]) -> str:
    return _("%(match)s is dropped.") % {"match": _match(before)} if before else _("It is dropped.")


def _seats_changed(before: list[str], after: list[str]) -> str:
    if before == after:
        if len(before) < 2:
            return _("The seats change.")
        return _("%(match)s cannot be played for now.") % {"match": _match(before)}
    if len(before) == len(after) == 2:
        return _("%(before)s becomes %(after)s.") % {"before": _match(before), "after": _match(after)}
    gone = [name for name in before if name not in after]
    come = [name for name in after if name not in before] or ([] if gone else after)
    if gone and come:
        text = ngettext(
            "%(come)s is seated in place of %(gone)s.", "%(come)s are seated in place of %(gone)s.", len(come)
        )
    elif gone:
        text = ngettext("%(gone)s is taken out.", "%(gone)s are taken out.", len(gone))
    else:
        text = ngettext("%(come)s is seated.", "%(come)s are seated.", len(come))
    return text % {"come": _both(come), "gone": _both(gone)}


def _match(names: list[str]) -> str:
    return _("%(first)s v %(second)s") % {"first": names[0], "second": names[1]} if names[1:] else names[0]


def _both(names: list[str]) -> str:
    return (
        _("%(first)s and %(second)s") % {"first": names[0], "second": names[1]}
        if names[1:]
        else "".join(names)
    )
