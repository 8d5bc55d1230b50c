"""`crawford serve` as a visitor's browser and a program meet it."""

import httpx
import pytest

from tests.support.client import PASSWORD
from tests.support.processes import is_alive, wait_for
from tests.support.site import Site


@pytest.fixture
def http(shared_server):
    with httpx.Client(base_url=shared_server.url, timeout=60, trust_env=False) as client:
        yield client


def test_it_is_healthy_with_nothing_to_do(shared_server):
    response = shared_server.health()
    assert (response.status_code, response.json()["status"]) == (200, "ok")


def test_static_files_need_no_collecting_and_travel_compressed(http):
    response = http.get("/static/site/site.css")
    assert response.status_code == 200
    assert response.headers["Content-Encoding"] == "gzip"
    assert http.get("/static/admin/css/base.css").status_code == 200


def test_the_api_docs_work_under_the_policy_with_nothing_from_elsewhere(shared_server, visitors):
    page = visitors.open(shared_server.url)
    addresses = []
    page.on("request", lambda request: addresses.append(request.url))
    policy = page.goto("/api/docs/").headers["content-security-policy"]
    page.get_by_role("heading", name="Crawford").wait_for()
    assert "default-src 'self';" in policy and "script-src" not in policy
    assert [url for url in addresses if not url.startswith((shared_server.url, "data:"))] == []


@pytest.mark.parametrize("chunked", [False, True])
def test_a_body_past_the_limit_is_refused(http, chunked):
    parts = [b"x" * 2**20] * 5
    response = http.post("/api/v1/tokens/", content=iter(parts) if chunked else b"".join(parts))
    assert (response.status_code, response.json()["code"]) == (413, "too_large")


def test_a_second_copy_says_that_the_port_is_taken(shared_server):
    done = shared_server.run("serve", "--port", shared_server.web.port, check=False)
    assert done.returncode == 1
    assert "Try another --port" in done.stderr


def test_it_stops_cleanly_and_keeps_its_key(server):
    key = server.folder / "data" / "secret-key"
    first = key.read_text()
    server.web.stop()
    assert server.web.child.returncode == 0
    server.start()
    assert key.read_text() == first
    assert key.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    ("env", "command", "cause"),
    [
        ({}, "runserver", "Use `serve`"),
        ({}, "worker", "needs REDIS_URL"),
        ({"DATABASE_URL": "mysql://nowhere"}, "check", "DATABASE_URL must look like"),
        ({"CRAWFORD_URL": "example.org"}, "check", "CRAWFORD_URL must look like"),
    ],
)
def test_a_wrong_setting_is_named_without_a_traceback(tmp_path, env, command, cause):
    done = Site(tmp_path, **env).run(command, check=False)
    assert done.returncode == 1
    assert cause in done.stderr
    assert "Traceback" not in done.stderr


def test_web_and_worker_start_on_postgres_and_redis_and_leave_nothing_behind(cluster):
    assert cluster.health().json()["status"] == "ok"
    worker = cluster.workers[0]
    wait_for(lambda: len(worker.family()) == 9, "the parent, its six jobs and two play processes")
    family = worker.family()
    worker.child.kill()
    worker.child.wait()
    wait_for(lambda: not any(map(is_alive, family)), "the orphans to stop")
    assert "Traceback" not in cluster.logs


def test_the_first_account_can_be_made_before_the_first_start(site):
    site.env["DJANGO_SUPERUSER_PASSWORD"] = PASSWORD
    site.run("createsuperuser", "--no-input", "--username", "olga", "--email", "olga@example.org")
    site.add_web().start()
    assert site.client().sign_in("olga").http.get(f"{site.url}/metrics").status_code == 200
