from django import template

from tournaments.core.names import name_in_words

register = template.Library()
register.filter("in_words", lambda name: name_in_words(str(name)))
