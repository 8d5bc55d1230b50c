"""The real settings, cut off from the developer's own data and made quick."""

import atexit
import os
import shutil
import tempfile

_folder = tempfile.mkdtemp(prefix="crawford-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)

for _name in ("DATABASE_URL", "REDIS_URL", "EMAIL_URL", "CRAWFORD_URL", "CRAWFORD_RATE_LIMITS"):
    os.environ.pop(_name, None)
os.environ["CRAWFORD_DATA_DIR"] = _folder
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# Playwright keeps an event loop in the main thread, which Django would take for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"
if os.environ.get("CRAWFORD_TEST_DATABASE") == "postgres":
    os.environ["DATABASE_URL"] = "postgres://crawford@127.0.0.1/postgres"  # conftest fills in the port

from config.settings import *  # noqa: E402, F403
from config.settings import DATABASES  # noqa: E402

if not os.environ.pop("DATABASE_URL", None):
    # A file, not memory, so that racing threads meet the same locks as in a real installation.
    DATABASES["default"]["TEST"] = {"NAME": f"{_folder}/test.sqlite3"}
    DATABASES["default"]["OPTIONS"]["init_command"] = "PRAGMA journal_mode=WAL; PRAGMA synchronous=OFF"

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # or each test client would list every static file anew
EMAIL_ENABLED = True
