"""Tasks and news go over `rediss://` only to a server that proves its name."""

import pytest
import trustme

from tests.support.processes import Process, free_port, wait_for
from tests.support.programs import find_program
from tests.support.site import Site

SEND = """
from tournaments.core import live, queue
print(queue.send("matches.prune", (1,)))
live.publish("anything", {})
"""


@pytest.mark.parametrize(
    ("name", "query", "accepted"),
    [
        ("127.0.0.1", "?ssl_ca_certs={authority}", True),
        ("127.0.0.1", "", False),
        ("other.example", "?ssl_ca_certs={authority}", False),
        ("other.example", "?ssl_cert_reqs=none", True),
    ],
)
def test_the_certificate_is_checked_unless_the_url_says_not_to(tmp_path, name, query, accepted):
    port, authority, own = free_port(), trustme.CA(), tmp_path / "redis.pem"
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    authority.issue_cert(name).private_key_and_cert_chain_pem.write_to_path(own)
    command = [
        find_program("redis-server", "valkey-server"),
        "--bind",
        "127.0.0.1",
        "--port",
        0,
        "--save",
        "",
    ]
    command += ["--tls-port", port, "--tls-cert-file", own, "--tls-key-file", own, "--tls-auth-clients", "no"]
    url = f"rediss://127.0.0.1:{port}/0" + query.format(authority=tmp_path / "authority.pem")
    with Process(command, tmp_path / "redis.log", cwd=tmp_path) as redis:
        wait_for(lambda: "Ready to accept" in redis.output, "Redis")
        done = Site(tmp_path, REDIS_URL=url).run("shell", "--no-imports", "-c", SEND)
    assert done.stdout == f"{accepted}\n"
    assert done.stderr.count("CERTIFICATE_VERIFY_FAILED") == (0 if accepted else 2), done.stderr
    assert ("unreachable" not in done.stderr) == accepted
