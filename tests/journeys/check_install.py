"""Installs Crawford as a user would, and serves it from another folder: `make check-install`.

It downloads packages, so it is named to stay out of `make test`.
"""

import subprocess
import sys
import zipfile

import httpx
import pytest

from tests.support.site import ROOT, Site

PACKAGES = ("config", "engine", "players", "tournaments")
PAGES = ("/", "/admin/login/", "/api/docs/", "/api/schema/", "/healthz")
FILES = ("site/site.css", "admin/css/base.css", "drf_spectacular_sidecar/swagger-ui-dist/swagger-ui.css")


def run(*command):
    return subprocess.run(
        [str(word) for word in command], check=True, stdout=subprocess.PIPE, text=True
    ).stdout


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    run(sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", folder, ROOT)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def venv(tmp_path_factory):
    folder = tmp_path_factory.mktemp("venv")
    run(sys.executable, "-m", "venv", folder)
    return folder / "bin"


def test_the_wheel_holds_every_file_of_the_packages(wheel):
    tracked = set(run("git", "-C", ROOT, "ls-files", *PACKAGES).splitlines())
    assert tracked - set(zipfile.ZipFile(wheel).namelist()) == set()


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_it_serves_from_any_folder(source, wheel, venv, tmp_path):
    what = wheel if source == "wheel" else f"git+{ROOT.as_uri()}"
    run(venv / "pip", "uninstall", "--quiet", "--yes", "crawford")
    run(venv / "pip", "install", "--quiet", "--constraint", ROOT / "requirements/run.txt", what)
    with Site(tmp_path, command=[venv / "crawford"]) as site:
        site.add_web("--demo").start()
        anna = site.player("anna")
        match = anna.post("matches/", preset="standard", length=1, opponent="bot-easy")
        anna.play_out(match["id"])
        for path in (*PAGES, f"/matches/{match['id']}/", *(f"/static/{name}" for name in FILES)):
            assert httpx.get(site.url + path, trust_env=False, timeout=60).status_code == 200, path
    assert "Traceback" not in site.logs
