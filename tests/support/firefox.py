"""An ordinary Firefox, through its own Marionette protocol. Playwright drives only its own patched build."""

import json
import socket
import subprocess
from contextlib import contextmanager

from tests.support.processes import wait_for
from tests.support.programs import find_program

ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
PATIENCE = 120


class Firefox:
    def __init__(self, stream):
        self._stream = stream
        self._receive()  # the greeting
        self.send("NewSession")

    def _receive(self):
        size = b"".join(iter(lambda: self._stream.read(1) or b":", b":"))
        return json.loads(self._stream.read(int(size)))

    def send(self, command, **parameters):
        """One of WebDriver's commands."""
        body = json.dumps([0, 1, f"WebDriver:{command}", parameters]).encode()
        self._stream.write(b"%d:%s" % (len(body), body))
        self._stream.flush()
        *_, error, result = self._receive()
        assert error is None, error
        return result.get("value", result) if isinstance(result, dict) else result

    def evaluate(self, expression):
        return self.send("ExecuteScript", script=f"return {expression}", args=[])

    def find(self, selector):
        """Waits for an element that matches."""
        return wait_for(lambda: self.send("FindElements", using="css selector", value=selector))[0]

    def click(self, selector):
        """With the mouse, so that the page gets the events that a person would cause."""
        element = {ELEMENT: self.find(selector)[ELEMENT]}
        is_deaf = "return getComputedStyle(arguments[0]).pointerEvents == 'none'"  # for a moment, once shown
        wait_for(lambda: not self.send("ExecuteScript", script=is_deaf, args=[element]))
        self.send("ExecuteScript", script="arguments[0].scrollIntoView({block: 'center'})", args=[element])
        actions = [
            {"type": "pointerMove", "origin": element, "x": 0, "y": 0},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerUp", "button": 0},
        ]
        self.send("PerformActions", actions=[{"type": "pointer", "id": "mouse", "actions": actions}])


@contextmanager
def firefox(profile):
    """`profile` is an empty folder."""
    (profile / "user.js").write_text('user_pref("marionette.port", 0);\n')
    command = [find_program("firefox-esr", "firefox"), "--headless", "--marionette", "--no-remote"]
    announced = profile / "MarionetteActivePort"
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([*command, "--profile", profile], **quiet) as process:
        try:
            port = int(wait_for(lambda: announced.exists() and announced.read_text()))
            with (
                socket.create_connection(("127.0.0.1", port), PATIENCE) as link,
                link.makefile("rwb") as stream,
            ):
                yield Firefox(stream)
        finally:
            process.kill()
