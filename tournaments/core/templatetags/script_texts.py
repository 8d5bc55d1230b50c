from django import template

from tournaments.core.script_texts import address

register = template.Library()
register.simple_tag(address, name="script_texts")
