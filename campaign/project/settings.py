from datetime import datetime
from pathlib import Path
from urllib.parse import urlsplit

import django_stubs_ext
import environ
from csp.constants import NONE, SELF
from django.conf.locale import LANG_INFO

from campaign.accounts.addresses import LOOPBACK, OwnHosts
from campaign.project import environment
from campaign.project.data_folder import data_folder, secret_key

django_stubs_ext.monkeypatch()  # Lets annotations subscript Django's classes.
env = environ.Env()

DATA_DIR = data_folder()
# A wheel carries the templates and styles beside this file; a checkout has them at its top.
_HERE = Path(__file__).parent
_ASSETS = _HERE if (_HERE / "templates").is_dir() else _HERE.parent.parent

DEBUG = env.bool("KAER_DEBUG", default=False)
SECRET_KEY = secret_key(DATA_DIR)
KAER_HOST = env.str("KAER_HOST", default="0.0.0.0")
KAER_REDIS_URL = environment.redis_url()
KAER_KEEP_BACKUPS = environment.count("KAER_KEEP_BACKUPS", default=14)
KAER_PUBLIC_URL = environment.public_url()
KAER_PROXY = environment.proxies()
ALLOWED_HOSTS: list[str] = OwnHosts([KAER_HOST])

if KAER_PUBLIC_URL:
    ALLOWED_HOSTS = [str(urlsplit(KAER_PUBLIC_URL).hostname), *LOOPBACK]
    CSRF_TRUSTED_ORIGINS = [KAER_PUBLIC_URL]
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = urlsplit(KAER_PUBLIC_URL).netloc
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    # HSTS for subdomains and the browsers' preload list would bind sites that are not Kaer's.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

INSTALLED_APPS = [
    "campaign",
    "characters",
    "combat",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django_htmx",
    "template_partials",
    "rest_framework",
    "knox",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "campaign.middleware.CompressionMiddleware",
    "csp.middleware.CSPMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "campaign.backups.storage.FollowDatabaseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "campaign.accounts.sessions.RenewalMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "campaign.language.choice.LanguageMiddleware",
    "campaign.middleware.SignInRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "campaign.submissions.repeats.RepeatedFormsMiddleware",
    "characters.age_of_legend.middleware.WithoutStepsMiddleware",
]

ROOT_URLCONF = "campaign.project.urls"
ASGI_APPLICATION = "campaign.project.asgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "campaign.templatetags.kaer",
                "django.templatetags.i18n",
                "template_partials.templatetags.partials",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]

STATIC_VERSION = environment.static_version(_ASSETS / "static")
STATIC_URL = f"/static/{STATIC_VERSION}/"
STATICFILES_DIRS = [_ASSETS / "static"]
WHITENOISE_USE_FINDERS = True  # Straight from the packages, with nothing to collect.
WHITENOISE_IMMUTABLE_FILE_TEST = None if DEBUG else "."  # Their address changes with them.
MEDIA_ROOT = DATA_DIR / "uploads"  # It has no URL: a view checks who may see each file.

REQUEST_THREADS, REFRESH_THREADS = 14, 2
DATABASES = {"default": environment.database(DATA_DIR, REQUEST_THREADS + REFRESH_THREADS)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "campaign.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "campaign.accounts.services.TokensEndWithPassword"},
]
LOGIN_URL = LOGOUT_REDIRECT_URL = "sign_in"
LOGIN_REDIRECT_URL = "home"
SESSION_COOKIE_NAME = "kaer_session"
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60  # A player's phone has no password to sign in again with.
CSRF_COOKIE_NAME = "kaer_csrf"
# Browsers reject it, loudly, over the table's plain HTTP.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if KAER_PUBLIC_URL else None
DATA_UPLOAD_MAX_MEMORY_SIZE = 25 * 10**6  # A sheet's editor sends each note twice: as it was, and as it is.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 25_000  # A sheet's editor with every list full.

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "knox.auth.TokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PARSER_CLASSES": [
        "campaign.api.parsers.StrictJSONParser",
        "rest_framework.parsers.FormParser",
        "rest_framework.parsers.MultiPartParser",
    ],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "campaign.api.errors.handle",
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}
REST_KNOX = {"TOKEN_TTL": None}
SPECTACULAR_SETTINGS = {
    "TITLE": "Kaer",
    "VERSION": "1",
    "SERVE_INCLUDE_SCHEMA": False,
    "COMPONENT_SPLIT_REQUEST": True,
    # In place of the stock hook, which would name a component for every list of choices.
    "POSTPROCESSING_HOOKS": ["campaign.api.schema.add_refusals"],
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "SWAGGER_UI_SETTINGS": {"validatorUrl": None},
}

TIME_ZONE = "UTC"
MACHINE_TIME_ZONE = datetime.now().astimezone().tzinfo  # Asked now, before Django moves the process to UTC.
LANGUAGE_CODE = "en"
LOCALE_PATHS = [_HERE / "locale"]
# A language is there once its catalogue is.
_TRANSLATED = sorted(
    path.parts[-3].lower().replace("_", "-") for path in LOCALE_PATHS[0].glob("*/*/django.mo")
)
LANGUAGES = [(code, LANG_INFO[code]["name_local"]) for code in (LANGUAGE_CODE, *_TRANSLATED)]

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    # With DEBUG off, Django would otherwise mail its errors to nobody.
    "handlers": {"terminal": {"class": "logging.StreamHandler", "level": "ERROR"}},
    "loggers": {
        "django": {"handlers": ["terminal"]},
        "campaign": {"handlers": ["terminal"]},
        # Scanners send these all day, and each is answered with a 400.
        "django.security.DisallowedHost": {"level": "CRITICAL"},
    },
}
