"""A made-up language with no Latin letter in it, so that any English left on a page was never marked."""

import re
from html.parser import HTMLParser
from pathlib import Path
from string import ascii_letters

import django
import polib
import rest_framework

from tests.languages.extraction import DOMAINS, LOCALE, read

CODE = "os"  # one that Django knows, and has no formats for
#: The same in every language: names, notation, and the labels of keys.
UNTRANSLATED = re.compile(
    r"https?://\S+|\S*/\S*|\S+@\S+|\b[0-9a-f]{12,}\b|(?<!\w)\.\w+\b"
    r"|\b\w+[.:]\w+\b|\b(?:True|False|English|Deutsch|Türkçe)\b"  # hosts, keys, and names of languages
    r"|\b(?:Crawford|GNU Backgammon|Open Sage|XGID|API|CSV|PR|UTC|[A-Z]{1,2}\d*)\b"
)

_CYRILLIC = str.maketrans(ascii_letters, "абцдефгһийклмнопҩрстувшхызАБЦДЕФГҺИЙКЛМНОПҨРСТУВШХЫЗ")
_KEPT = re.compile(r"(%(?:\(\w+\))?[-#0-9.]*[a-z%]|\{\w*\}|<[^<>]*>|&\w+;)")
_DATE_FORMAT = re.compile(r"[djDlMFYHisTe ,:]+")
_SPOKEN = ("aria-label", "title", "placeholder", "alt", "label")
_UNREAD = ("script", "style", "code", "pre", "kbd", "textarea")


def disguise(text):
    if _DATE_FORMAT.fullmatch(text) and not re.search(r"[a-zA-Z]{2}", text):
        return text
    return "".join(
        part if index % 2 else part.translate(_CYRILLIC) for index, part in enumerate(_KEPT.split(text))
    )


def write(folder):
    """A compiled catalogue of every text of ours and of the libraries', under `folder`."""
    target = Path(folder, CODE, "LC_MESSAGES")
    target.mkdir(parents=True)
    for domain in DOMAINS:
        catalogue = polib.POFile()
        catalogue.metadata = read(LOCALE / "de" / "LC_MESSAGES" / f"{domain}.po").metadata
        homes = (Path(django.__file__).parent, Path(rest_framework.__file__).parent, LOCALE)
        texts = {
            entry.msgid_with_context: entry
            for home in homes
            for file in home.glob(f"**/de/LC_MESSAGES/{domain}.po")
            for entry in read(file)
        }
        for entry in texts.values():
            forms = [disguise(entry.msgid), disguise(entry.msgid_plural)]
            words = {"msgstr_plural": dict(enumerate(forms))} if entry.msgid_plural else {"msgstr": forms[0]}
            catalogue.append(
                polib.POEntry(
                    msgctxt=entry.msgctxt, msgid=entry.msgid, msgid_plural=entry.msgid_plural, **words
                )
            )
        catalogue.save_as_mofile(str(target / f"{domain}.mo"))


class _Reader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.texts, self._skipping = [], None

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        if self._skipping is None and tag != "input" and (tag in _UNREAD or given.get("translate") == "no"):
            self._skipping = tag
        spoken = (*_SPOKEN, "value") if given.get("type") == "submit" else _SPOKEN
        self.texts += [] if self._skipping else [given[name] for name in spoken if given.get(name)]

    def handle_endtag(self, tag):
        if tag == self._skipping:
            self._skipping = None

    def handle_data(self, data):
        self.texts += [] if self._skipping else [data]


def english_in(html, typed=()):
    """What a reader would see or hear that has Latin letters, other than what people have `typed`."""
    reader = _Reader()
    reader.feed(html)
    theirs = re.compile(
        "|".join(rf"(?<!\w){re.escape(each)}(?!\w)" for each in sorted(typed, key=len, reverse=True)) or "^$"
    )
    texts = {" ".join(text.split()) for text in reader.texts}
    return {text for text in texts if re.search("[A-Za-z]{2}", UNTRANSLATED.sub("", theirs.sub("", text)))}
