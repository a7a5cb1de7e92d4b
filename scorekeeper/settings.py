"""Django's settings. Everything that an installation may change comes from the environment."""

import os
from pathlib import Path

import dj_database_url
import platformdirs

PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
ASSET_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent
DATA_DIR = Path(
    os.environ.get("SCOREKEEPER_DATA_DIR")
    or platformdirs.user_data_dir("crokinole-scorekeeper", appauthor=False)
)

DEBUG = False
SECRET_KEY = os.urandom(32).hex()
PUBLIC_URL = os.environ.get("SCOREKEEPER_PUBLIC_URL", "").rstrip("/")

DATABASES = {"default": dj_database_url.config(default=f"sqlite:///{DATA_DIR}/scorekeeper.sqlite3")}

INSTALLED_APPS = [
    "scorekeeper",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django_htmx",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
]
ROOT_URLCONF = "scorekeeper.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSET_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "scorekeeper.web.tags",
            ],
        },
    }
]
STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSET_DIR / "static"]

AUTH_USER_MODEL = "scorekeeper.Organizer"
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("eu", "Euskara"), ("es", "Español")]
TIME_ZONE = "UTC"
