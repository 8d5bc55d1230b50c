"""The games that a match file can hold, and its `Variation` tag."""

import re

from engine.notation.mat.plays import turns_that_fit
from engine.notation.mat.record import Kind, Transcript
from engine.rules.errors import Unreadable
from engine.rules.rules import Rules
from engine.rules.variant import Variant
from engine.rules.variants import VARIANTS
from engine.rules.words import gettext as _

#: Spelt as GNU Backgammon requires. The first is assumed unless the plays say otherwise.
VARIATIONS = {"backgammon": "Backgammon", "nackgammon": "NackGammon", "hypergammon": "HyperGammon (3)"}
_TRIAL_TURNS = 40


def fits_mat(rules: Rules) -> bool:
    return len(set(rules.games)) == 1 and rules.games[0] in VARIATIONS


def variant_of(transcript: Transcript) -> Variant:
    """The game that the tag names. Many files have no tag, so the first game's plays are tried in each."""
    tag = transcript.tags.get("variation", "")
    name = re.sub("[^a-z12]", "", tag.lower())
    if name in VARIATIONS:
        return VARIANTS[name]
    rolls = [cell for cell in transcript.games[0].cells if cell.kind is Kind.ROLL][:_TRIAL_TURNS]
    usual, *others = (VARIANTS[slug] for slug in VARIATIONS)
    for variant in (usual, *others):
        if turns_that_fit(variant, variant.position, rolls) >= len(rolls) - 1:
            return variant
    if name not in ("", "standard"):
        raise Unreadable(
            _("That file's game is %(tag)s. Files of backgammon, Nackgammon and Hypergammon can be read.")
            % {"tag": repr(tag[:30])}
        )
    return usual
