"""Settings. What an installation may change comes from the environment; docs/settings.md lists it."""

import sys
from urllib.parse import urlsplit

import django_stubs_ext

from config import environment
from config.environment import count, switch, text

django_stubs_ext.monkeypatch()  # lets `ModelAdmin[Match]` and the like be written at run time

DATA_DIR = environment.data_dir()
SECRET_KEY = environment.secret_key(DATA_DIR)
DEBUG = switch("CRAWFORD_DEBUG", False)
REDIS_URL = environment.redis_url()
RATE_LIMITS = switch("CRAWFORD_RATE_LIMITS", True)
#: The public address, without a final slash. Empty on a laptop, which answers to any name.
SITE_URL = environment.site_url()
#: How many reverse proxies stand in front. With none, forwarding headers are ignored.
NUM_PROXIES = count("CRAWFORD_PROXIES", 1 if SITE_URL.startswith("https:") else 0)
#: Hosts that webhooks and pushes may go to although they are private or on plain HTTP.
WEBHOOK_HOSTS = text("CRAWFORD_WEBHOOK_HOSTS").lower().replace(",", " ").split()

INSTALLED_APPS = [
    "config.apps.SiteConfig",
    "tournaments.server",  # ahead of the apps whose commands it replaces
    "tournaments.core",
    "players",
    "tournaments.clubs",
    "tournaments.matches",
    "tournaments.transcripts",
    "tournaments.analysis",
    "tournaments.ratings",
    "tournaments.brackets",
    "tournaments.rosters",
    "tournaments.seasons",
    "tournaments.festivals",
    "tournaments.prizes",
    "tournaments.forecasts",
    "tournaments.fair_play",
    "tournaments.uploads",
    "tournaments.notifications",
    "tournaments.public",
    "tournaments.desk",
    "tournaments.desk.admin_app.DeskAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]
MIDDLEWARE = [
    "tournaments.server.operations.metrics.Timing",
    "django.middleware.security.SecurityMiddleware",
    "tournaments.server.web.middleware.Guards",
    "tournaments.server.web.middleware.PublicReads",
    "tournaments.server.web.middleware.Compression",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "tournaments.core.submissions.SentOnce",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "tournaments.server.web.middleware.Slashes",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "tournaments.core.languages.Language",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "tournaments.core.middleware.RefusalMiddleware",
]
ROOT_URLCONF = "config.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]
LANGUAGE_CODE = "en-gb"
USE_I18N = True
#: An installation's own translations come before those that ship.
LOCALE_PATHS = [DATA_DIR / "locale", environment.SHIPPED_TRANSLATIONS]
LANGUAGES = [(LANGUAGE_CODE, "English"), *environment.languages(LOCALE_PATHS)]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
LANGUAGE_COOKIE_SAMESITE = "Lax"
TIME_ZONE = environment.time_zone()

# Storage

DATABASES = {
    "default": environment.database(text("DATABASE_URL"), DATA_DIR, pooled=sys.argv[1:2] == ["serve"])
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Static files are served straight from the installed packages, so nobody has to collect them.
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True
WHITENOISE_AUTOREFRESH = DEBUG

# Accounts

AUTH_USER_MODEL = "players.User"
AUTHENTICATION_BACKENDS = ["players.backends.AccountBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
SESSION_COOKIE_AGE = 90 * 24 * 3600  # a guest is nothing but this cookie
LOGIN_URL = "players:sign_in"
LOGIN_REDIRECT_URL = "/"
LOGOUT_REDIRECT_URL = "/"
#: Called with the player as their account closes. Accounts know nothing else of the layers above them.
ACCOUNT_CLOSING_STEPS = [
    "tournaments.uploads.services.forget",
    "tournaments.brackets.services.entries.closed_accounts.leave_events",
    "tournaments.brackets.services.entries.bans.forget",
    "tournaments.festivals.services.reservations.forget",
    "tournaments.transcripts.services.forget_names",
    "tournaments.analysis.services.learning.forget",
    "tournaments.matches.services.playing.forfeit_all",
    "tournaments.notifications.services.forgetting.forget",
    "tournaments.clubs.services.members.leave_clubs",
    "tournaments.rosters.history.uploads.forget",
    "players.services.merging.forget_former_records",
]
#: Given a festival's id, a context that holds its locks and calls its matches as it ends.
FESTIVAL_ROOM = "tournaments.festivals.services.room.lock_room"
#: Called with the account as its password is reset, to end whatever someone else may have set up in it.
PASSWORD_RESET_STEPS = ["tournaments.notifications.services.forgetting.shut_others_out"]
#: Called with the player after their name or username has changed, in the same transaction.
PLAYER_RENAMED_STEPS = ["tournaments.brackets.services.entries.namesakes.player_renamed"]
#: Each app's part in merging two players, in the order of their locks. See `players.services.merging.Step`.
MERGE_STEPS = [
    "tournaments.brackets.services.entries.merges.EventsStep",
    "tournaments.clubs.services.merges.ClubsStep",
    "tournaments.prizes.merges.PrizesStep",
    "tournaments.ratings.services.merges.RatingsStep",
]
#: Called with a club's id after a member's starting rating has changed.
STARTING_RATING_STEPS = ["tournaments.ratings.services.ledger.replay_club"]

# Security

_site = urlsplit(SITE_URL)
_https = _site.scheme == "https"
ALLOWED_HOSTS = [_site.hostname, "localhost", "127.0.0.1"] if _site.hostname else ["*"]
CSRF_TRUSTED_ORIGINS = [SITE_URL] if SITE_URL else []
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if NUM_PROXIES else None
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = _https
SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if _https else 0
SECURE_HSTS_INCLUDE_SUBDOMAINS = _https
#: Consent to being built into browsers, which takes months to undo.
SECURE_HSTS_PRELOAD = switch("CRAWFORD_HSTS_PRELOAD", False)
SILENCED_SYSTEM_CHECKS = [] if SECURE_HSTS_PRELOAD else ["security.W021"]  # which asks for it
# Browsers ignore this header over plain HTTP, and complain about it in the console.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if _https else None

# Without credentials: a browser sends no cookie or token with another site's read.
CORS_ALLOW_ALL_ORIGINS = True
CORS_URLS_REGEX = r"^/api/(?!v1/me/)"
CORS_ALLOW_METHODS = ["GET", "HEAD"]
CORS_ALLOW_HEADERS = ["accept-language", "content-type", "if-none-match"]
CORS_EXPOSE_HEADERS = ["ETag"]

MAX_REQUEST_BYTES = DATA_UPLOAD_MAX_MEMORY_SIZE = FILE_UPLOAD_MAX_MEMORY_SIZE = 4 * 2**20
DATA_UPLOAD_MAX_NUMBER_FIELDS = 20_000  # a roster's preview has a few fields for each of its rows
DATA_UPLOAD_MAX_NUMBER_FILES = 10
WEB_THREADS = environment.WEB_THREADS
MAX_STREAMS = count("CRAWFORD_MAX_STREAMS", 10_000)  # in one web process

# E-mail

EMAIL_ENABLED = bool(text("EMAIL_URL"))
vars().update(environment.email())
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = text("CRAWFORD_EMAIL_FROM", f"Crawford <crawford@{_site.hostname or 'localhost'}>")

# API

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "players.authentication.BearerAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["tournaments.core.api.permissions.Nobody"],
    "DEFAULT_PARSER_CLASSES": ["tournaments.core.api.parsers.ObjectParser"],
    "DEFAULT_RENDERER_CLASSES": ["tournaments.core.api.renderers.Json"],
    "DEFAULT_PAGINATION_CLASS": "tournaments.core.api.pagination.Pages",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "tournaments.core.api.errors.handle",
    "NUM_PROXIES": NUM_PROXIES,
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "tournaments.core.api.negotiation.Lenient",
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Crawford",
    "DESCRIPTION": "Play backgammon matches, run tournaments and read their standings.",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1/",
    "SERVE_INCLUDE_SCHEMA": False,
    "SERVE_AUTHENTICATION": [],
    "COMPONENT_SPLIT_REQUEST": True,
    "ENUM_NAME_OVERRIDES": {
        "TournamentStatusEnum": "tournaments.brackets.models.Tournament.Status",
        "PairingStatusEnum": "tournaments.brackets.models.Pairing.Status",
        "ResultKindEnum": "tournaments.brackets.models.Result.Kind",
    },
    "POSTPROCESSING_HOOKS": [
        "drf_spectacular.hooks.postprocess_schema_enums",
        "tournaments.core.api.bodies.describe_nulls",
        "tournaments.server.openapi.additions.complete",
    ],
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
}

# Work

#: Enqueued with the match's id when a match ends. Matches know nothing else of the layers above them.
MATCH_FINISHED_TASKS = ["brackets.match_finished", "ratings.rate_match", "analysis.analyse_match"]
#: Called with an event whose settings are about to be saved. One may refuse.
EVENT_SETTINGS_CHECKS = ["tournaments.prizes.services.check_purse"]
#: The same, with one that is about to be deleted.
EVENT_DELETING_CHECKS = ["tournaments.prizes.services.check_settled"]
ANALYSIS_CHANGING_STEPS = ["tournaments.brackets.services.results.analyses.raise_revision"]

CELERY_BROKER_URL = REDIS_URL or "memory://localhost/"
CELERY_TASK_ROUTES = ["tournaments.server.work.queues.route"]
CELERY_TASK_TIME_LIMIT = 300  # frees a prefork process that has hung; other pools ignore it
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
# In memory, a worker at its prefetch limit sleeps out a two-second poll; without a limit it never does.
CELERY_WORKER_PREFETCH_MULTIPLIER = 1 if REDIS_URL else 0
CELERY_BROKER_TRANSPORT_OPTIONS = {
    "socket_timeout": 1,
    "socket_connect_timeout": 1,
    "max_retries": 0,
    # An acknowledgement that Redis misses takes one of a worker's places for good. The sweeper needs none.
    "ack_emulation": False,
}

LOG_LEVEL = environment.log_level()
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "tournaments.server.operations.logs.Discreet",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": LOG_LEVEL},
    "loggers": {
        "django": {"handlers": [], "level": "NOTSET"},
        "django.request": {"level": "ERROR"},
        "django.security.DisallowedHost": {"level": "CRITICAL"},
    },
}
