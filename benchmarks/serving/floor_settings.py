"""The site's own settings, with one more route."""

from config.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.serving.floor"
