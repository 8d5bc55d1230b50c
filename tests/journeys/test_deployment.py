"""docker-compose.yml, as far as it can be tried with no Docker engine, and the two ways to face a network."""

import re
import shutil
import socket
import ssl
import subprocess
import sys
from contextlib import ExitStack

import httpx
import pytest
import trustme
import yaml

from tests.support import events
from tests.support.client import PASSWORD
from tests.support.processes import Process, free_port, wait_for
from tests.support.programs import find_program
from tests.support.site import CRAWFORD, ROOT, Site, Work, clean_environment

SECRETS = {"CRAWFORD_SECRET_KEY": "a-key-for-this-test-only-" * 3, "POSTGRES_PASSWORD": "p@ss/word"}
PUBLIC = "https://backgammon.example.org"


@pytest.fixture(scope="module")
def compose_config(tmp_path_factory):
    """Runs `docker compose config` on a copy of the file, away from any real .env."""
    folder = tmp_path_factory.mktemp("compose")
    for name in ("docker-compose.yml", "Dockerfile"):
        shutil.copy(ROOT / name, folder)
    has_plugin = shutil.which("docker") and not _run(["docker", "compose", "version"]).returncode
    compose = ["docker", "compose"] if has_plugin else [find_program("docker-compose")]
    env = {name: value for name, value in clean_environment().items() if name not in SECRETS}
    return lambda secrets: _run([*compose, "config"], cwd=folder, env=env | secrets)


@pytest.fixture(scope="module")
def services(compose_config):
    done = compose_config(SECRETS)
    assert done.returncode == 0, done.stderr
    return yaml.safe_load(done.stdout)["services"]


def _run(command, **options):
    return subprocess.run([str(word) for word in command], capture_output=True, text=True, **options)


@pytest.mark.parametrize("missing", SECRETS)
def test_compose_has_no_default_secret(compose_config, missing):
    done = compose_config({name: value for name, value in SECRETS.items() if name != missing})
    assert done.returncode != 0
    assert "set it in .env" in done.stderr


def test_compose_migrates_once_checks_health_and_exposes_only_the_site(services):
    for name in ("web", "worker"):
        assert services[name]["depends_on"]["migrate"]["condition"] == "service_completed_successfully"
    assert {name for name, service in services.items() if "healthcheck" not in service} == {"migrate"}
    assert {name for name, service in services.items() if "ports" in service} == {"web"}
    assert re.findall(r"^USER (.*)", (ROOT / "Dockerfile").read_text(), re.M) == ["10001"]


def test_the_commands_in_compose_run_a_tournament(services, postgres, redis_server, tmp_path):
    """Only the addresses are changed: containers' names and ports become loopback ones."""
    port = free_port()
    local = {
        "postgres://crawford@postgres:5432/crawford": postgres.create_database(),
        "redis://redis:6379/0": redis_server.url,
    }
    environment = {name: local.get(value, value) for name, value in services["web"]["environment"].items()}
    site = Site(tmp_path, **environment, CRAWFORD_RATE_LIMITS="")
    assert (
        services["worker"]["environment"]
        == services["migrate"]["environment"]
        == services["web"]["environment"]
    )

    def here(command):
        program = {"crawford": CRAWFORD, "python": [sys.executable]}[command[0]]
        return [
            *program,
            *(word.replace("0.0.0.0", "127.0.0.1").replace("8000", str(port)) for word in command[1:]),
        ]

    def is_healthy(name):
        return _run(here(services[name]["healthcheck"]["test"][1:]), env=site.env).returncode == 0

    assert not is_healthy("web")
    assert not is_healthy("worker")
    assert _run(here(services["migrate"]["command"]), env=site.env).returncode == 0
    site.webs.append(Process(here(services["web"]["command"]), tmp_path / "web.log", env=site.env))
    site.web.url = f"http://127.0.0.1:{port}"
    for number in range(2):  # --scale worker=2
        site.workers.append(
            Work(here(services["worker"]["command"]), tmp_path / f"{number}.log", env=site.env)
        )
    with site:
        site.start()
        wait_for(lambda: is_healthy("web") and is_healthy("worker"), "the health checks", interval=1)
        organiser = site.organiser()
        events.start_knock_out(organiser, "open", bots=4)
        organiser.play_tournament("open")
        events.assert_one_champion(organiser, "open", entrants=4)
        for process in site.processes:
            process.stop()
        assert [process.child.returncode for process in site.processes] == [0, 0, 0]


def sign_in_by_form(http, origin):
    """Sends the cookie by hand, since httpx would keep a secure one from plain loopback."""
    token = re.search(r"csrftoken=(\w+)", http.get("/account/sign-in/").headers["Set-Cookie"])[1]
    form = {"username": "anna", "password": PASSWORD, "csrfmiddlewaretoken": token}
    return http.post(
        "/account/sign-in/", data=form, headers={"Origin": origin, "Cookie": f"csrftoken={token}"}
    )


def test_behind_a_tls_proxy(site):
    site.env |= {"CRAWFORD_URL": PUBLIC, "CRAWFORD_RATE_LIMITS": "on", "CRAWFORD_HSTS_PRELOAD": "on"}
    assert "no issues (0 silenced)" in site.run("check", "--deploy", "--fail-level", "WARNING").stdout
    site.add_web().start()
    proxied = {"Host": "backgammon.example.org", "X-Forwarded-Proto": "https", "X-Forwarded-For": "192.0.2.1"}
    anna = site.client()
    anna.http.headers.update(proxied)
    anna.register("anna")
    assert anna.get("presets/", limit=1)["next"].startswith(f"{PUBLIC}/api/v1/")
    with httpx.Client(base_url=site.url, headers=proxied, trust_env=False, timeout=60) as http:
        response = sign_in_by_form(http, PUBLIC)
        assert response.status_code == 302
        assert all("Secure" in cookie for cookie in response.headers.get_list("Set-Cookie"))
        assert "max-age=" in response.headers["Strict-Transport-Security"]
        assert "preload" in response.headers["Strict-Transport-Security"]
        assert sign_in_by_form(http, "https://other.example.org").status_code == 403
        assert http.get("/", headers={"X-Forwarded-Proto": "http"}).headers["Location"] == f"{PUBLIC}/"
        assert http.get("/", headers={"Host": "other.example.org"}).status_code == 400
    assert site.health().status_code == 200


def test_on_a_club_laptop_over_plain_http(server):
    """Phones know the laptop by whatever name or address the Wi-Fi gave it, and no proxy is believed."""
    server.player("anna")
    headers = {"Host": "club-laptop.local:8000", "X-Forwarded-Proto": "https"}
    with httpx.Client(base_url=server.url, headers=headers, trust_env=False, timeout=60) as http:
        response = sign_in_by_form(http, "http://club-laptop.local:8000")
        assert response.status_code == 302
        assert not any("Secure" in cookie for cookie in response.headers.get_list("Set-Cookie"))
        assert (
            http.get("/api/v1/presets/?limit=1").json()["next"].startswith("http://club-laptop.local:8000/")
        )


def test_browsers_are_not_asked_to_preload_the_site_unless_its_operator_says_so(site):
    site.env["CRAWFORD_URL"] = PUBLIC
    assert "no issues" in site.run("check", "--deploy", "--fail-level", "WARNING").stdout
    site.add_web().start()
    answer = site.client().http.get(f"{site.url}/healthz", headers={"X-Forwarded-Proto": "https"})
    assert answer.headers["Strict-Transport-Security"] == "max-age=31536000; includeSubDomains"


def test_the_nginx_example_holds_a_hall_of_streams(server, tmp_path):
    """Debian's 768 connections would carry 383. Only the example's addresses and paths are changed."""
    port, authority = free_port(), trustme.CA()
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(tmp_path / "site.pem")
    example = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/deployment.md").read_text(), re.S)[1]
    example = re.sub(r"/etc/ssl/\S+\.pem", str(tmp_path / "site.pem"), example)
    example = example.replace("listen 443", f"listen 127.0.0.1:{port}").replace(
        "http://127.0.0.1:8000", server.url
    )
    folders = "".join(
        f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    example = example.replace("http {", "http { access_log off; " + folders)
    (tmp_path / "nginx.conf").write_text(f"daemon off; pid nginx.pid; error_log stderr notice; {example}")
    command = [find_program("nginx"), "-e", "stderr", "-p", tmp_path, "-c", tmp_path / "nginx.conf"]
    authority.configure_trust(trust := ssl.create_default_context())
    server.player("anna")
    with Process(command, tmp_path / "nginx.log") as nginx, ExitStack() as streams:
        wait_for(lambda: "start worker process" in nginx.output, "nginx")
        for _ in range(500):
            line = trust.wrap_socket(
                socket.create_connection(("127.0.0.1", port), 60), server_hostname="127.0.0.1"
            )
            streams.enter_context(line).sendall(
                b"GET /api/v1/players/anna/stream/ HTTP/1.1\r\nHost: localhost\r\n\r\n"
            )
            assert line.recv(12) == b"HTTP/1.1 200"
