"""The `crawford` command: every Django management command, plus our own."""

import os
import sys
from importlib.metadata import version

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, execute_from_command_line

from tournaments.server.operations import troubles

# The bots' networks are small, so a pool of threads only makes processes fight over the cores.
# The libraries read these once, when NumPy is first imported.
BLAS_THREADS = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")


def prepare_environment(settings_module: str) -> None:
    for name in BLAS_THREADS:
        os.environ.setdefault(name, "1")
    os.environ["DJANGO_SETTINGS_MODULE"] = settings_module


def main() -> None:
    if sys.argv[1:] in (["--version"], ["version"]):  # Django would give its own
        sys.stdout.write(f"{version('crawford')}\n")
        return
    prepare_environment("config.settings")
    try:
        settings.INSTALLED_APPS  # noqa: B018 (reading any setting loads them all)
    except ImproperlyConfigured as error:
        sys.exit(f"crawford: {error}")
    try:
        with troubles.explained():
            execute_from_command_line(sys.argv)
    except CommandError as error:
        sys.exit(f"crawford: {error}")
