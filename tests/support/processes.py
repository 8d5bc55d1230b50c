"""A child process that a test can kill, freeze and start again."""

import contextlib
import os
import signal
import socket
import subprocess
import time
from pathlib import Path

import psutil


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for(condition, what="the condition", timeout=120, interval=0.05):
    """Poll until `condition()` is true, and return its value."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {timeout} s for {what}")
        time.sleep(interval)
    return value


class Process:
    """Signals reach the process and its descendants, by their ids, and nothing else."""

    stop_signal = signal.SIGTERM

    def __init__(self, command, log, **popen):
        self.command = [str(word) for word in command]
        self.log = Path(log)
        self.popen = popen
        self.child = None
        self._log_start = 0

    def is_ready(self):
        return True

    def launch(self):
        """Start without waiting, so that several processes can get ready side by side."""
        with self.log.open("ab") as log:
            self._log_start = log.tell()
            self.child = subprocess.Popen(
                self.command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, **self.popen
            )
        return self

    def wait_until_ready(self):
        wait_for(lambda: not self.running or self.is_ready(), f"{self.log.stem} to start", timeout=180)
        if not self.running:
            raise RuntimeError(f"{self.log.stem} exited with {self.child.returncode}:\n{self.output}")
        return self

    def start(self):
        return self.launch().wait_until_ready()

    @property
    def running(self):
        return self.child is not None and self.child.poll() is None

    @property
    def pid(self):
        return self.child.pid

    @property
    def output(self):
        """All that it has printed since it was last started."""
        return self.log.read_bytes()[self._log_start :].decode(errors="replace")

    def family(self):
        """The process and its descendants, as psutil processes."""
        if not self.running:
            return []
        parent = psutil.Process(self.pid)
        return [parent, *parent.children(recursive=True)]

    def freeze(self):
        _signal(self.family(), signal.SIGSTOP)

    def thaw(self):
        _signal(self.family(), signal.SIGCONT)

    def kill(self):
        """SIGKILL, as a power cut would: nothing gets to tidy up."""
        self.freeze()  # so that nothing forks between the listing and the kill
        self._finish(self.family())

    def stop(self):
        """Ask it to stop, as a service manager would, and kill what is left after a while."""
        if family := self.family():
            self.thaw()
            os.kill(self.pid, self.stop_signal)
            with contextlib.suppress(subprocess.TimeoutExpired):
                self.child.wait(30)
            self._finish(family)

    def restart(self):
        self.stop()
        return self.start()

    def _finish(self, family):
        _signal(family, signal.SIGKILL)
        if self.child:
            self.child.wait()

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.kill()
            raise

    def __exit__(self, *error):
        self.stop()


def _signal(processes, number):
    for process in processes:
        with contextlib.suppress(psutil.NoSuchProcess):
            process.send_signal(number)


def is_alive(process):
    """For a psutil process. One that has ended and that nobody has reaped does not count."""
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
