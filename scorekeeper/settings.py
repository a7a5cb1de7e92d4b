"""Django's settings. Everything that an installation may change comes from the environment."""

from datetime import timedelta
from pathlib import Path

from .__main__ import DEMO_PREFIX
from .server import environment
from .server.data_folder import data_folder

PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
ASSET_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent
DATA_DIR = data_folder()
# Only __main__ can swap the data folder, since it runs before the settings load.
IS_DEMO = DATA_DIR.name.startswith(DEMO_PREFIX)

DEBUG = False
SECRET_KEY = environment.secret_key(DATA_DIR)
PUBLIC_URL = environment.public_url()

# The threads of each lane in server/lanes.py. Those for anonymous visitors are few, because every
# busy thread slows the others: they share one interpreter.
LANE_THREADS = {
    "writes": 4,
    "entries": 1,
    "mirrors": 2,
    "photos": 1,
    "pages": 4,
    "public": 2,
    "long pages": 1,
    "downloads": 1,
    "organizers' downloads": 1,
}
MOST_STREAMS = environment.whole_number("SCOREKEEPER_MOST_STREAMS", 10_000)

# One connection for each of those, and for the threads that render frames, check health and look
# up sessions.
DATABASES = {
    "default": environment.database(DATA_DIR, most_connections=sum(LANE_THREADS.values()) + 3)
}

INSTALLED_APPS = [
    "scorekeeper",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "django_htmx",
    "ninja",
]
MIDDLEWARE = [
    "scorekeeper.server.https.HttpsMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "csp.middleware.CSPMiddleware",
    "scorekeeper.server.static_files.StaticFilesMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "axes.middleware.AxesMiddleware",
    "scorekeeper.web.in_place.InPlaceMiddleware",
    "scorekeeper.web.kitchen.middleware.KitchenMiddleware",
    "scorekeeper.web.middleware.RefusalMiddleware",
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
                "scorekeeper.web.kitchen.tags",
                "scorekeeper.web.mirroring.tags",
            ],
        },
    }
]
FORM_RENDERER = "scorekeeper.web.form_rendering.Renderer"

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSET_DIR / "static"]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "scorekeeper.server.static_files.FingerprintedStorage"},
}
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 0

AUTH_USER_MODEL = "scorekeeper.Organizer"
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {
        "NAME": "django.contrib.auth.password_validation.MinimumLengthValidator",
        "OPTIONS": {"min_length": 8},
    }
]
# Name and address together, so that a prankster in the hall cannot lock the desk out.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=5)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = True
AXES_LOCKOUT_TEMPLATE = "accounts/locked_out.html"
AXES_DISABLE_ACCESS_LOG = True
AXES_VERBOSE = False
SESSION_ENGINE = "scorekeeper.access.sessions"
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60

# Django cannot say "any IP address", so server/hosts.py checks every request before it gets here.
ALLOWED_HOSTS = ["*"]
EXTRA_HOSTS = environment.host_names("SCOREKEEPER_HOSTS")

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
        "object-src": ["'none'"],
    }
}
# A path may hold a link's secret, so none is ever sent as a referrer.
SECURE_REFERRER_POLICY = "strict-origin"
CSRF_FAILURE_VIEW = "scorekeeper.web.errors.csrf_failure"
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
CSRF_TRUSTED_ORIGINS += environment.https_origins(EXTRA_HOSTS)

# The limit for imports. server/bodies.py holds every other request to far less.
DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024 * 1024
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000

if PUBLIC_URL.startswith("https://") or EXTRA_HOSTS:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
if PUBLIC_URL.startswith("https://"):
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    # Django would redirect the laptop and the hall too, so server/https.py does it instead.
    SECURE_REDIRECT_EXEMPT = [""]
    SECURE_HSTS_SECONDS = 30 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
else:
    # Over plain http, browsers ignore this header and complain of it.
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None

_MAIL = environment.mail_server()
EMAIL_HOST, EMAIL_PORT, DEFAULT_FROM_EMAIL = _MAIL.host, _MAIL.port, _MAIL.sender
EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = _MAIL.user, _MAIL.password
EMAIL_USE_TLS, EMAIL_USE_SSL = _MAIL.security == "starttls", _MAIL.security == "tls"
EMAIL_TIMEOUT = 30

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("eu", "Euskara"), ("es", "Español"), ("hu", "Magyar")]
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"redacting": {"()": "scorekeeper.server.logs.RedactingFormatter"}},
    "handlers": {
        "stderr": {"()": "scorekeeper.server.logs.BackgroundHandler", "formatter": "redacting"}
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "scorekeeper": {"level": environment.log_level()},
        "django": {"handlers": [], "level": "WARNING"},
        # The server's own line for each request already tells of these.
        "django.request": {"level": "ERROR"},
        "axes": {"level": "ERROR"},
        "psycopg.pool": {"level": "ERROR"},
    },
}
