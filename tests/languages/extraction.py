"""The texts that the source marks. `make messages` runs this to bring the shipped catalogues into line."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import polib

ROOT = Path(__file__).parents[2]
LOCALE = ROOT / "tournaments" / "locale"
PACKAGES = ("engine", "players", "tournaments")
DOMAINS = ("django", "djangojs")


def shipped():
    return sorted(LOCALE.glob("*/LC_MESSAGES/*.po"))


def read(file):
    return polib.pofile(str(file), wrapwidth=0)


def marked_texts():
    """By domain. Django's command writes beside each template, so it is given a copy of the source."""
    with TemporaryDirectory() as name:
        folder = Path(name)
        for package in PACKAGES:
            unread = shutil.ignore_patterns("locale", "migrations", "__pycache__", "*.npz")
            shutil.copytree(ROOT / package, folder / package, ignore=unread)
        (folder / "locale").mkdir()
        environment = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
        for domain in DOMAINS:
            command = [
                sys.executable,
                "-m",
                "django",
                "makemessages",
                "--locale=de",
                f"--domain={domain}",
                "--add-location=file",
            ]
            subprocess.run(command, cwd=folder, env=environment, check=True, stdout=subprocess.DEVNULL)
        return {domain: read(folder / "locale" / "de" / "LC_MESSAGES" / f"{domain}.po") for domain in DOMAINS}


def update(file, marked):
    """A text that has changed loses its translation, and one that has gone is dropped."""
    old = read(file)
    known = {(entry.msgid_with_context, entry.msgid_plural): entry for entry in old}
    forms = range(int(old.metadata["Plural-Forms"].partition("=")[2][0]))
    new = polib.POFile(wrapwidth=0)
    new.header, new.metadata = old.header, old.metadata
    for text in marked:
        was = known.get((text.msgid_with_context, text.msgid_plural), polib.POEntry())
        plural = {form: was.msgstr_plural.get(form, "") for form in forms} if text.msgid_plural else {}
        kept = {name: getattr(text, name) for name in ("msgctxt", "msgid", "msgid_plural", "comment")}
        new.append(polib.POEntry(**kept, msgstr=was.msgstr, msgstr_plural=plural))
    new.save(str(file))
    new.save_as_mofile(str(file.with_suffix(".mo")))
    return len(new.untranslated_entries())


if __name__ == "__main__":
    texts = marked_texts()
    for each in shipped():
        print(f"{each.relative_to(ROOT)}: {update(each, texts[each.stem])} to translate")
