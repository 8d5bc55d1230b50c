"""A result changes two or three of a page's hundreds of cards, so the rest are not drawn again."""

from functools import lru_cache

from django import template
from django.template.loader import render_to_string
from django.utils.translation import get_language

from tournaments.public.display.cards import Card

register = template.Library()

MOST_CARDS = 4096


@register.simple_tag(takes_context=True)
def draw_card(context: template.Context, card: Card, titled: object = False) -> str:
    marked = tuple(entry for entry in card.pairing.players if entry in (context.get("marked") or ()))
    return _drawn(card, bool(titled), marked, bool(context.get("on_paper")), get_language())


@lru_cache(maxsize=MOST_CARDS)
def _drawn(card: Card, titled: bool, marked: tuple[int, ...], on_paper: bool, _language: str) -> str:
    """Cards are equal when their own fields are, so of an entry the template may show only its id."""
    shown = {"card": card, "titled": titled, "marked": marked, "on_paper": on_paper}
    return render_to_string("public/parts/card.html", shown)
