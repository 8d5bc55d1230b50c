import io

import pytest
from django.contrib.auth.models import Permission
from django.core.management import call_command

from players.models import Player, User
from tests.players.factories import PASSWORD, make_organiser, make_user

pytestmark = pytest.mark.django_db


def add(client, username, **fields):
    passwords = {"password1": PASSWORD, "password2": PASSWORD}
    return client.post("/admin/players/user/add/", {"username": username} | passwords | fields)


def edit(client, user, **fields):
    no_tokens = {"tokens-TOTAL_FORMS": 0, "tokens-INITIAL_FORMS": 0}
    return client.post(
        f"/admin/players/user/{user.pk}/change/", {"username": user.username} | no_tokens | fields
    )


@pytest.mark.django_db(transaction=True)  # the command migrates first
def test_createsuperuser_makes_a_player_too():
    call_command("createsuperuser", username="root", email="", interactive=False, stdout=io.StringIO())
    assert Player.objects.get(username="root").user.may_organise


def test_an_account_made_in_the_admin_has_a_player_that_follows_its_username(admin_client):
    assert add(admin_client, "ann").status_code == 302
    ann = User.objects.get(username="ann")
    assert ann.check_password(PASSWORD)
    assert edit(admin_client, ann, username="annie", is_active="on").status_code == 302
    assert Player.objects.get(user=ann).username == "annie"


@pytest.mark.parametrize("username", ["ANN", "bot-easy", "a b"])
def test_the_admin_keeps_the_rules_for_usernames(admin_client, username):
    make_user("ann")
    assert add(admin_client, username).context["errors"]
    assert edit(admin_client, make_user("bob"), username=username).context["errors"]


def test_one_tick_makes_an_organiser_and_unticking_ends_it(admin_client, client):
    ann = make_user("ann")
    client.force_login(ann)
    row = {"form-TOTAL_FORMS": 1, "form-INITIAL_FORMS": 1, "form-0-id": ann.pk, "_save": "Save"}
    admin_client.post("/admin/players/user/", row | {"form-0-is_organiser": "on"})
    assert client.get("/admin/players/player/").status_code == 200
    admin_client.post("/admin/players/user/", row)
    assert client.get("/admin/players/player/").status_code == 302


def test_an_organiser_sees_no_address_and_raises_no_rights(client):
    ann, organiser = make_user("ann", email="ann@example.org"), make_organiser()
    organiser.user_permissions.set(Permission.objects.all())
    client.force_login(organiser)
    for page in ("", f"{ann.pk}/change/", f"{ann.pk}/password/", f"{ann.pk}/history/", "add/"):
        assert client.get(f"/admin/players/user/{page}").status_code == 403
    assert edit(client, organiser, is_superuser="on", is_active="on").status_code == 403
    for page in ("", f"{ann.player.pk}/change/"):
        text = client.get(f"/admin/players/player/{page}").text
        assert "ann" in text
        assert "example.org" not in text
    assert client.get("/admin/players/player/?q=example.org").context["cl"].result_count == 0
    assert client.get("/admin/players/player/?user__email__startswith=a").status_code == 400
    assert client.post(f"/admin/players/player/{ann.player.pk}/change/", {"name": "X"}).status_code == 403


def test_administrators_cannot_lock_themselves_out(admin_client, admin_user):
    assert edit(admin_client, admin_user).status_code == 302
    assert admin_client.get("/admin/players/user/").status_code == 200
