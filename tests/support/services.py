"""Private PostgreSQL and Redis servers on loopback, each in a folder of its own."""

import os
import shutil
import signal
import subprocess
import tempfile
import uuid
from pathlib import Path

import psycopg
import redis

from tests.support.processes import Process, free_port
from tests.support.programs import find_program


class Postgres(Process):
    stop_signal = signal.SIGINT  # a fast shutdown, which does not wait for clients to leave

    def __init__(self, *, durable=False):
        """`durable` keeps fsync on, for benchmarks that should pay for their commits."""
        self.programs = Path(find_program("initdb")).resolve().parent
        self.folder = Path(tempfile.mkdtemp(prefix="crawford-postgres-"))
        self.port = free_port()
        user = {"cwd": self.folder}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            shutil.chown(self.folder, "nobody")
            user["user"] = "nobody"
        data = self.folder / "data"
        options = ["--username=crawford", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync"]
        subprocess.run([self.programs / "initdb", *options, data], check=True, capture_output=True, **user)
        options = ["-h", "127.0.0.1", "-p", self.port, "-k", "", *([] if durable else ["-F"])]
        super().__init__(
            [self.programs / "postgres", "-D", data, *options], self.folder / "postgres.log", **user
        )

    def url(self, database="postgres"):
        return f"postgres://crawford@127.0.0.1:{self.port}/{database}"

    def is_ready(self):
        try:
            psycopg.connect(self.url(), connect_timeout=2).close()
        except psycopg.OperationalError:
            return False
        return True

    def create_database(self):
        """Make an empty database, and return its URL."""
        name = f"crawford_{uuid.uuid4().hex[:8]}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self.folder, ignore_errors=True)


class PgBouncer(Process):
    """In transaction mode, and handing out its sessions in turn, so that nothing can count on keeping one."""

    def __init__(self, postgres):
        self.postgres, self.port = postgres, free_port()
        users, settings = (postgres.folder / f"{name}-{self.port}" for name in ("users", "pgbouncer"))
        users.write_text('"crawford" ""\n')
        settings.write_text(
            f"[databases]\n* = host=127.0.0.1 port={postgres.port}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\nunix_socket_dir =\n"
            f"auth_type = trust\nauth_file = {users}\n"
            "pool_mode = transaction\nserver_round_robin = 1\ndefault_pool_size = 4\nmin_pool_size = 4\n"
        )
        super().__init__([find_program("pgbouncer"), settings], f"{settings}.log", **postgres.popen)

    def is_ready(self):
        return "process up" in self.output

    def in_front_of(self, url):
        return url.replace(f":{self.postgres.port}/", f":{self.port}/")


class Redis(Process):
    def __init__(self):
        program = find_program("redis-server", "valkey-server")
        self.folder = Path(tempfile.mkdtemp(prefix="crawford-redis-"))
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.client = redis.Redis.from_url(self.url, socket_timeout=5, retry=None)
        command = [program, "--bind", "127.0.0.1", "--port", self.port, "--save", ""]
        super().__init__(command, self.folder / "redis.log", cwd=self.folder)

    def is_ready(self):
        try:
            return self.client.ping()
        except redis.RedisError:
            return False

    def flush(self):
        self.client.flushall()

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self.folder, ignore_errors=True)
