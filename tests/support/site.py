"""Crawford as its users run it: real `serve` and `worker` processes on loopback."""

import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import httpx
import psutil

from tests.support.client import PASSWORD, Client
from tests.support.processes import Process, free_port

ROOT = Path(__file__).resolve().parents[2]
CRAWFORD = (sys.executable, ROOT / "manage.py")

_MAKE_ORGANISER = """
from players.models import User
User.objects.create_user({username!r}, password={password!r}, is_organiser=True, is_staff=True,
                         is_superuser={superuser!r})
"""


def clean_environment():
    """This process's variables, less any that would point Crawford at someone's real data."""
    ours = ("CRAWFORD_", "DJANGO_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL", "PYTHONDONTWRITEBYTECODE")
    return {name: value for name, value in os.environ.items() if not name.startswith(ours)}


class Web(Process):
    """A `crawford serve`. It keeps its port when it is started again."""

    def __init__(self, command, log, **popen):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        super().__init__([*command, "--port", self.port], log, **popen)

    def is_ready(self):
        return "Crawford is at" in self.output

    def servers(self):
        """The processes that `--workers` has started."""
        found = []
        for process in self.family():
            with suppress(psutil.NoSuchProcess):
                found += [process] if "spawn_main" in " ".join(process.cmdline()) else []
        return found


class Work(Process):
    """A `crawford worker`."""

    def is_ready(self):
        return "Working" in self.output


class Site:
    """One installation: a data folder, its settings, and the processes that share them.

    Rate limits are off unless `env` turns them on. On leaving a `with` block everything is stopped.
    """

    def __init__(self, folder, command=CRAWFORD, **env):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.command = command
        defaults = {"CRAWFORD_DATA_DIR": str(self.folder / "data"), "CRAWFORD_RATE_LIMITS": "off"}
        self.env = clean_environment() | defaults | env
        self.webs = []
        self.workers = []
        self._clients = []

    def add_web(self, *arguments):
        """A web process, not yet started."""
        return self._add(self.webs, Web, "serve", arguments)

    def add_worker(self, concurrency=1, analysts=1):
        """A prefork worker, not yet started."""
        return self._add(self.workers, Work, "worker", ["--concurrency", concurrency, "--analysts", analysts])

    def _add(self, group, kind, name, arguments):
        log = self.folder / f"{name}-{len(group)}.log"
        group.append(kind([*self.command, name, *arguments], log, env=self.env, cwd=self.folder))
        return group[-1]

    def start(self):
        """Start every process that is not running, side by side."""
        for process in [process.launch() for process in self.processes if not process.running]:
            process.wait_until_ready()
        return self

    @property
    def processes(self):
        return [*self.webs, *self.workers]

    @property
    def web(self):
        return self.webs[0]

    @property
    def url(self):
        return self.web.url

    @property
    def logs(self):
        return "".join(log.read_text(errors="replace") for log in sorted(self.folder.glob("*.log")))

    def run(self, *arguments, check=True):
        """Run a `crawford` command to its end."""
        command = [str(word) for word in (*self.command, *arguments)]
        done = subprocess.run(command, env=self.env, cwd=self.folder, capture_output=True, text=True)
        assert done.returncode == 0 or not check, done.stdout + done.stderr
        return done

    def shell(self, code):
        """Run Python with Django set up on this installation's database, and return what it prints."""
        return self.run("shell", "--no-imports", "-c", code).stdout

    def client(self, web=None):
        """An API client that is not signed in."""
        self._clients.append(Client((web or self.web).url))
        return self._clients[-1]

    def player(self, username):
        return self.client().register(username)

    def organiser(self, username="organiser", superuser=False):
        """Make an organiser, whose password is `PASSWORD`, and return their API client."""
        self.shell(_MAKE_ORGANISER.format(username=username, password=PASSWORD, superuser=superuser))
        return self.client().sign_in(username)

    def health(self):
        return httpx.get(f"{self.url}/healthz", timeout=60, trust_env=False)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        for client in self._clients:
            client.http.close()
        for process in self.processes:
            process.kill()
