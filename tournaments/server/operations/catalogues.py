"""An installation's own translations, which come before those that ship. None of this needs gettext."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import polib
from django.conf import settings
from django.conf.locale import LANG_INFO
from django.core.management import CommandError
from django.utils.translation import to_locale

DOMAINS = ("django", "djangojs")
#: Any shipped catalogue has every text. This one is blanked to begin a new language.
PATTERN = "de"

_PLACEHOLDER = re.compile(r"%(?:\(\w+\))?[-#0-9.]*[a-z%]|%|\{\w*\}")
_TAG = re.compile(r"<[^<>]*>")


def install(code: str) -> tuple[list[Path], bool]:
    """The files to edit, and whether they have only now been made."""
    if code.lower() not in LANG_INFO:
        raise CommandError(f"Django knows no language {code!r}. Give a code such as de, fr or pt-br.")
    own, shipped = (Path(folder) for folder in settings.LOCALE_PATHS)
    files = [file_in(own, code, domain) for domain in DOMAINS]
    is_new = not all(file.exists() for file in files)
    texts = [_brought_up_to_date(file, shipped, code) for file in files]
    for file, catalogue in zip(files, texts, strict=True):
        if found := list(faults(catalogue)):
            raise CommandError(f"Nothing was compiled. In {file}:\n" + "\n".join(found))
    for file, catalogue in zip(files, texts, strict=True):
        file.parent.mkdir(parents=True, exist_ok=True)
        catalogue.save(str(file))
        if not is_new:
            catalogue.save_as_mofile(str(file.with_suffix(".mo")))
    return files, is_new


def file_in(folder: Path, code: str, domain: str) -> Path:
    return folder / to_locale(code) / "LC_MESSAGES" / f"{domain}.po"


def read(file: Path) -> polib.POFile:
    try:
        return polib.pofile(file.read_text(encoding="utf-8-sig"), encoding="utf-8", wrapwidth=0)
    except (OSError, UnicodeError) as error:
        raise CommandError(f"{file} is not a .po file in UTF-8: {error}") from None


def faults(catalogue: polib.POFile) -> Iterator[str]:
    """A wrong placeholder would be an error on a page. A singular may leave out the plural's number."""
    for entry in catalogue.translated_entries():
        originals = [entry.msgid, *filter(None, [entry.msgid_plural])]
        for text in entry.msgstr_plural.values() or [entry.msgstr]:
            if not any(_marks(text) == _marks(original) for original in originals):
                yield f"“{text}” must have the placeholders and tags of “{originals[-1]}”."


def _marks(text: str) -> tuple[set[str], Counter[str]]:
    return set(_PLACEHOLDER.findall(text)), Counter(_TAG.findall(text))


def _brought_up_to_date(file: Path, shipped: Path, code: str) -> polib.POFile:
    """What ships, with each text that the installation has translated in its place."""
    original = file_in(shipped, code, file.stem)
    catalogue = (
        read(original) if original.exists() else _blank(read(file_in(shipped, PATTERN, file.stem)), code)
    )
    if file.exists():
        edited = read(file)
        catalogue.metadata |= edited.metadata
        own = {entry.msgid_with_context: entry for entry in edited.translated_entries()}
        for entry in catalogue:
            if entry.msgid_with_context in own:
                entry.msgstr, entry.msgstr_plural = (
                    own[entry.msgid_with_context].msgstr,
                    own[entry.msgid_with_context].msgstr_plural,
                )
    return catalogue


def _blank(catalogue: polib.POFile, code: str) -> polib.POFile:
    catalogue.header, catalogue.metadata["Language"] = "", to_locale(code)
    for entry in catalogue:
        entry.msgstr, entry.msgstr_plural = "", dict.fromkeys(entry.msgstr_plural, "")
    return catalogue
