from tests.players.factories import api_as


def settle(worker):
    """A sweep can leave work for the next: a record makes a broadcast, and that a push."""
    for _ in range(4):
        worker.sweep()


def notices(user):
    """Oldest first."""
    return api_as(user).get("/api/v1/me/notices/").json()["results"][::-1]


def kinds(user):
    return [each["kind"] for each in notices(user)]


def texts(user, kind):
    return [each["text"] for each in notices(user) if each["kind"] == kind]


def post(user, path, expect=None, **body):
    answer = api_as(user).post(f"/api/v1/{path}", body)
    assert answer.status_code == expect if expect else answer.status_code < 300, answer.content
    return answer.json() if answer.content else None


def listed(user, path):
    return api_as(user).get(f"/api/v1/{path}").json()["results"]
