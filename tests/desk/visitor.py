"""Uses the admin as a browser with no scripts would: it can send only what a page's own forms hold."""

from dataclasses import dataclass, field
from html import unescape
from html.parser import HTMLParser

from django.test import Client
from django.utils.html import strip_tags

EVENTS = "/admin/brackets/tournament/"


@dataclass
class Form:
    names: set = field(default_factory=set)
    values: dict = field(default_factory=dict)
    buttons: set = field(default_factory=set)


class FormReader(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.forms, self._open = [], None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        has = dict(attributes)
        name, value = has.get("name"), has.get("value", "")
        if tag == "form":
            self.forms.append(Form())
        if not self.forms or "disabled" in has:
            return
        form = self.forms[-1]
        if tag == "option" and self._open and ("selected" in has or self._open not in form.values):
            form.values[self._open] = value
        if not name:
            return
        form.names.add(name)
        if name == "do":
            form.buttons.add(value)
        elif tag in ("select", "textarea"):
            self._open = name
        elif has.get("type") in ("checkbox", "radio"):
            if "checked" in has:
                form.values[name] = value or "on"
        elif tag == "input" and has.get("type") != "file":
            form.values[name] = value

    def handle_data(self, data):
        if self._open and self.lasttag == "textarea":
            self.forms[-1].values[self._open] = data.removeprefix("\n")

    def handle_endtag(self, tag):
        if tag in ("select", "textarea"):
            self._open = None


class Visitor:
    def __init__(self, user, event=None):
        self.client = Client()
        self.client.force_login(user)
        self.home = f"{EVENTS}{event.pk}/" if event else EVENTS

    def open(self, path=""):
        self.address = path if path.startswith("/") else self.home + path
        return self.arrive(self.client.get(self.address))

    def form_with(self, button, row=None):
        forms = [form for form in FormReader(self.html).forms if button in form.buttons]
        return next((form for form in forms if row is None or form.values.get("row") == str(row.pk)), None)

    def press(self, button, row=None, **typed):
        """Names are written with __ for a dash, and None unticks a box."""
        form = self.form_with(button, row)
        assert form, f"No {button} button in: {self.text}"
        typed = {name.replace("__", "-"): value for name, value in typed.items()}
        assert set(typed) <= form.names, f"No such inputs: {set(typed) - form.names}"
        data = {name: value for name, value in (form.values | typed).items() if value is not None}
        return self.arrive(self.client.post(self.address, data | {"do": button}, follow=True))

    def arrive(self, response):
        assert response.status_code == 200
        if redirects := getattr(response, "redirect_chain", None):
            self.address = redirects[-1][0]
        self.html = response.content.decode()
        self.text = " ".join(unescape(strip_tags(self.html.replace("<small", " <small"))).split())
        return self
