"""Names all of a page's ES modules up front, so that the browser need not find them level by level."""

import posixpath
import re
from functools import cache
from pathlib import Path

from django import template
from django.contrib.staticfiles import finders
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

register = template.Library()

_IMPORT = re.compile(r'^import\s[^;]*?"(\.[^"]+)";', re.MULTILINE)


@cache
def modules_of(entry: str) -> tuple[str, ...]:
    """The static path of a module, and of everything that it imports at any depth."""
    found = [entry]
    for name in found:
        for relative in _IMPORT.findall(Path(str(finders.find(name))).read_text(encoding="utf-8")):
            imported = posixpath.normpath(posixpath.join(posixpath.dirname(name), relative))
            if imported not in found:
                found.append(imported)
    return tuple(found)


@register.simple_tag
def module(entry: str) -> SafeString:
    imports = ([static(name)] for name in modules_of(entry)[1:])
    preloads = format_html_join("\n", '<link rel="modulepreload" href="{}">', imports)
    return format_html('<script type="module" src="{}"></script>\n{}', static(entry), preloads)
