"""Reading an event's pages as a visitor without JavaScript would."""

from html import unescape

from django.test import Client
from django.utils.html import strip_tags


def visitor(user=None):
    client = Client()
    if user is not None:
        client.force_login(user)
    return client


def fetch(event, path="", user=None):
    response = visitor(user).get(f"{event.tournament.get_absolute_url()}{path}")
    assert response.status_code == 200
    return response


def words(response):
    return " ".join(unescape(strip_tags(response.content.decode().replace("<", " <"))).split())


def read(event, path="", user=None):
    return words(fetch(event, path, user))
