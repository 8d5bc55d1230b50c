"""A stored match in other programs' formats."""

import json
from collections.abc import Callable
from typing import NamedTuple

from django.urls import reverse
from django.utils import timezone
from django.utils.http import urlencode
from django.utils.text import slugify
from django.utils.translation import gettext as _

from engine.notation.files import write_sgf
from engine.notation.ids import has_ids, ids_of, situation_of, state_of
from engine.notation.mat import fits_mat, write_match
from engine.rules.codec import Json
from engine.rules.errors import Impossible
from engine.rules.game import Phase
from engine.rules.match import MatchState, replay
from tournaments.core.names import name_in_words
from tournaments.core.refusals import Conflict, Missing
from tournaments.matches import presenting
from tournaments.matches import selectors as matches
from tournaments.matches.models import Match
from tournaments.matches.terms import Terms
from tournaments.transcripts.models import Transcript

EXPORT_VERSION = 1
OFF = "off"  # of the cube or gammons, in the address of the position page


class Download(NamedTuple):
    name: str
    content_type: str
    text: str


def has_mat(match: Match) -> bool:
    return fits_mat(Terms.from_json(match.terms).rules)


def mat_export(match: Match) -> Download:
    if not has_mat(match):
        raise Conflict(
            _("A .mat file holds only backgammon, Nackgammon or Hypergammon. Download export.json instead."),
            "no_mat",
        )
    return _export(match, "mat", write_match)


def sgf_export(match: Match) -> Download:
    if not has_mat(match):
        raise Conflict(
            _("An .sgf file holds only backgammon, Nackgammon or Hypergammon. Download export.json instead."),
            "no_sgf",
        )
    return _export(match, "sgf", write_sgf)


def _export(match: Match, suffix: str, write: Callable[..., str]) -> Download:
    tags = {"Site": "Crawford", "Match ID": str(match.pk), "Event": match.event, "Round": match.round}
    if match.started_at and match.kind != Match.Kind.IMPORTED:
        began = timezone.localtime(match.started_at)
        tags |= {"EventDate": f"{began:%Y.%m.%d}", "EventTime": f"{began:%H.%M}"}
    text = write(Terms.from_json(match.terms).rules, matches.engine_events(match), _names(match), tags)
    return Download(f"{_stem(match)}.{suffix}", "text/plain; charset=utf-8", text)


def json_export(match: Match) -> Download:
    """The match and its whole log, in the shapes that the API serves them."""
    log = matches.log(match.pk).filter(seq__lte=match.seq)
    export = {
        "version": EXPORT_VERSION,
        "match": matches.describe(match),
        "events": [presenting.event(row) for row in log],
    }
    return Download(f"{_stem(match)}.json", "application/json", json.dumps(export))


def _names(match: Match) -> tuple[str, str]:
    left, right = (player.name or player.username if player else "" for player in match.players)
    return left, right


def _stem(match: Match) -> str:
    """Plain ASCII, so that it is safe in a header and in an archive. The number keeps it unique."""
    left, right = (slugify(name)[:30] for name in _names(match))
    words = (str(match.pk), slugify(match.round)[:40], left, "v" if left and right else "", right)
    return "-".join(filter(None, words))


def ids_at(match: Match, seq: int | None = None) -> Json:
    """The IDs of the position after event `seq`, or of the present one."""
    if seq is None or seq == match.seq:
        seq, state = match.seq, matches.match_state(match)
    elif seq > match.seq:
        raise Missing(_("That match's log ends at event %(seq)s.") % {"seq": match.seq})
    else:
        events = (event for number, event in matches.numbered_events(match) if number <= seq)
        state = replay(Terms.from_json(match.terms).rules, events)
    variant = state.game.variant
    if not has_ids(variant):
        raise Conflict(
            _("No kind of position ID can describe %(game)s.") % {"game": name_in_words(variant.name)},
            "no_ids",
        )
    ids = ids_of(situation_of(state))
    # That page shows the best play, so no link leads to it from a match under way.
    url = _study_url(state, ids.xgid) if match.status == Match.Status.FINISHED else None
    return {"seq": seq, **ids._asdict(), "gnubg_id": ids.gnubg_id, "url": url}


def _study_url(state: MatchState, xgid: str) -> str | None:
    """The position page, with the rules that no ID holds. None where nothing is left to decide."""
    game, rules = state.game, state.rules
    if game.phase is Phase.OVER and not state.over:
        return None
    try:
        state_of(situation_of(state), game.variant)
    except Impossible:
        return None
    switches = {name: OFF for name, on in (("cube", rules.cube), ("gammons", rules.gammons)) if not on}
    query = {"id": xgid, "game": game.variant.slug, **switches}
    return f"{reverse('transcripts:position')}?{urlencode(query)}"


def import_report(match: Match) -> Json | None:
    """The names and warnings of an imported match's file."""
    found = Transcript.objects.filter(match=match).first() if match.kind == Match.Kind.IMPORTED else None
    return {key: value for key, value in found.report.items() if key != "version"} if found else None
