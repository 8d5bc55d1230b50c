"""Mail against a real SMTP server on loopback, set up from `EMAIL_URL` as an operator would."""

import ssl
from contextlib import ExitStack

import pytest
import time_machine
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from django.utils import timezone

from config import environment
from players.overdue import overdue
from players.services import notify
from players.services.mail import RETRY
from players.tasks import send_letters
from tests.players.factories import make_player
from tests.support.processes import free_port

pytestmark = [pytest.mark.django_db, pytest.mark.filterwarnings("ignore:Session.login_data")]
LOGIN = "club%40example.org:p%40ss"


class Postbox:
    def __init__(self):
        self.delivered = []
        #: The first reply to each command, where it is not to be success.
        self.refusals = {}

    async def handle_MAIL(self, server, session, envelope, address, options):
        envelope.mail_from = address
        return self.refusals.pop("MAIL", "250 OK")

    async def handle_RCPT(self, server, session, envelope, address, options):
        envelope.rcpt_tos.append(address)
        return self.refusals.pop("RCPT", "250 OK")

    async def handle_DATA(self, server, session, envelope):
        if "DATA" in self.refusals:
            return self.refusals.pop("DATA")
        is_private = server.transport.get_extra_info("ssl_object") is not None
        self.delivered.append((*envelope.rcpt_tos, is_private, bool(session.authenticated)))
        return "250 OK"


def authenticate(server, session, envelope, mechanism, given):
    return AuthResult(success=(given.login, given.password) == (b"club@example.org", b"p@ss"), handled=False)


@pytest.fixture
def serve(settings, monkeypatch, tmp_path):
    def start(scheme, login="", name="127.0.0.1", trusted=True, offers_tls=True):
        authority, tls = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        authority.issue_cert(name).configure_cert(tls)
        (authority if trusted else trustme.CA()).cert_pem.write_to_path(tmp_path / "authority.pem")
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
        options = {"smtp+tls": {"tls_context": tls}, "smtp+ssl": {"ssl_context": tls}}.get(scheme, {})
        server = Controller(
            Postbox(),
            hostname="127.0.0.1",
            port=free_port(),
            authenticator=authenticate,
            auth_require_tls=False,
            **(options if offers_tls else {}),
        )
        server.start()
        servers.callback(server.stop)
        monkeypatch.setenv("EMAIL_URL", f"{scheme}://{login}@127.0.0.1:{server.port}")
        for setting, value in environment.email().items():
            setattr(settings, setting, value)
        return server.handler

    with ExitStack() as servers:
        yield start


def write_to(*names):
    for name in names:
        notify(make_player(name, email=f"{name}@example.org", wants_email=True), "Ready", "Your match is.")
    send_letters()


def is_waiting():
    return "players.send_letters" in [due.task for due in overdue(timezone.now() + RETRY)]


@pytest.mark.parametrize("scheme", ["smtp+tls", "smtp+ssl"])
def test_mail_goes_encrypted_and_signed_in(serve, scheme):
    postbox = serve(scheme, LOGIN)
    write_to("ann")
    assert (postbox.delivered, is_waiting()) == ([("ann@example.org", True, True)], False)


@pytest.mark.parametrize("scheme", ["smtp+tls", "smtp+ssl"])
@pytest.mark.parametrize(
    "fault",
    [
        {"login": "club:wrong"},
        {"login": "club:%C3%A9"},
        {"name": "other.example"},
        {"trusted": False},
        {"offers_tls": False},
    ],
    ids=str,
)
def test_mail_waits_while_the_login_or_the_encryption_fails(serve, scheme, fault):
    postbox = serve(scheme, **{"login": LOGIN} | fault)
    write_to("ann")
    assert (postbox.delivered, is_waiting()) == ([], True)


@pytest.mark.parametrize("command", ["MAIL", "RCPT", "DATA"])
@pytest.mark.parametrize(("code", "tried_again"), [(550, False), (554, False), (451, True), (530, True)])
def test_only_a_refusal_that_can_pass_is_tried_again(serve, caplog, command, code, tried_again):
    postbox = serve("smtp")
    postbox.refusals[command] = f"{code} Not for ann@example.org"
    write_to("ann", "bob")
    assert [address for address, *_ in postbox.delivered] == ["bob@example.org"]
    assert is_waiting() == tried_again
    assert "ann@" not in caplog.text
    with time_machine.travel(timezone.now() + RETRY):
        send_letters()
    assert len(postbox.delivered) == 1 + tried_again
