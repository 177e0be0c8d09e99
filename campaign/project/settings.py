from pathlib import Path
from typing import Any

import django_stubs_ext
import environ
from csp.constants import NONE, SELF

from campaign.addresses import OwnHosts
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
ALLOWED_HOSTS = OwnHosts([KAER_HOST])

INSTALLED_APPS = [
    "campaign",
    "characters",
    "combat",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "servestatic",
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
    "servestatic.middleware.ServeStaticMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "campaign.middleware.SignInRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "characters.age_of_legend.routing.WithoutStepsMiddleware",
]

ROOT_URLCONF = "campaign.project.urls"
ASGI_APPLICATION = "campaign.project.asgi.application"
CHANNEL_LAYERS = {"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}}

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["campaign.templatetags.kaer", "template_partials.templatetags.partials"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]

STATIC_URL = "/static/"
STATICFILES_DIRS = [_ASSETS / "static"]
SERVESTATIC_USE_FINDERS = True
MEDIA_ROOT = DATA_DIR / "uploads"  # It has no URL: a view checks who may see each file.

_database: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "kaer.sqlite3"}
if _url := env.str("KAER_DATABASE_URL", default=""):
    _database = env.db_url_config(_url)
if "sqlite" in _database.get("ENGINE", ""):
    # IMMEDIATE makes writers queue for the lock; the default mode fails them when they collide.
    _database["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    }
else:
    _database.setdefault("OPTIONS", {})["pool"] = {"min_size": 2, "max_size": 20}
DATABASES = {"default": _database}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "campaign.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = LOGOUT_REDIRECT_URL = "sign_in"
LOGIN_REDIRECT_URL = "home"
SESSION_COOKIE_NAME = "kaer_session"
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60  # A player's phone has no password to sign in again with.
CSRF_COOKIE_NAME = "kaer_csrf"
SECURE_CROSS_ORIGIN_OPENER_POLICY = None  # Browsers reject it, loudly, over the table's plain HTTP.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5000  # A high-circle hero's edit form.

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
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "campaign.api.errors.handle",
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}
REST_KNOX = {"TOKEN_TTL": None}
SPECTACULAR_SETTINGS = {
    "TITLE": "Kaer",
    "VERSION": "1",
    "SERVE_INCLUDE_SCHEMA": False,
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "SWAGGER_UI_SETTINGS": {"validatorUrl": None},
}

TIME_ZONE = "UTC"
USE_I18N = False

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    # With DEBUG off, Django would otherwise mail its errors to nobody.
    "handlers": {"terminal": {"class": "logging.StreamHandler", "level": "ERROR"}},
    "loggers": {"django": {"handlers": ["terminal"]}},
}
