import pytest

from tests.brackets.events import Event

pytestmark = pytest.mark.django_db

ELSEWHERE = {"Origin": "https://club.example"}


@pytest.mark.parametrize("stage", ["single_elimination", "round_robin", "swiss"])
@pytest.mark.parametrize("show", ["standings", "draw"])
def test_another_site_may_frame_it_and_it_holds_nothing_personal(client, stage, show):
    event = Event(4, {"format": stage}, accounts=True, slug="night")
    address = f"/tournaments/night/embed/?show={show}"
    first = client.get(address)
    client.force_login(event.user("P1"))
    own = client.get(address)
    again = client.get(address, headers={"If-None-Match": own["ETag"]})
    assert (b"P4" in first.content, own.content, again.status_code) == (True, first.content, 304)
    for answer in (first, own, again):
        assert "X-Frame-Options" not in answer
        assert "frame-ancestors" not in answer["Content-Security-Policy"]


def test_no_other_page_may_be_framed(client):
    Event(2, slug="night")
    assert "frame-ancestors 'none'" in client.get("/tournaments/night/")["Content-Security-Policy"]


def test_another_site_may_read_without_credentials_and_may_not_write(client):
    Event(2, slug="night")
    read = client.get("/api/v1/tournaments/night/standings/", headers=ELSEWHERE)
    assert read["Access-Control-Allow-Origin"] == "*"
    assert "Access-Control-Allow-Credentials" not in read
    asked = client.options(
        "/api/v1/tournaments/", headers=ELSEWHERE | {"Access-Control-Request-Method": "POST"}
    )
    assert asked["Access-Control-Allow-Methods"] == "GET, HEAD"
    assert "authorization" not in asked["Access-Control-Allow-Headers"]
    for closed in (
        client.post("/api/v1/tokens/", headers=ELSEWHERE),
        client.get("/api/v1/me/", headers=ELSEWHERE),
    ):
        assert "Access-Control-Allow-Origin" not in closed
