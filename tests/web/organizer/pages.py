"""Short ways to use the organizer's pages through Django's test client."""

import html
import re
import secrets

from django.urls import reverse

# As a form of one page sends it.
PAGE = {"csrfmiddlewaretoken": "p" * 64}


def url(name, tournament, *arguments):
    return reverse(f"organizer:{name}", args=[tournament.slug, *arguments])


def text_of(response):
    """What a reader sees, with single spaces."""
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", response.text)).split())


class Browser:
    def __init__(self, client, organizer):
        self.client = client
        client.force_login(organizer, backend="django.contrib.auth.backends.ModelBackend")

    def get(self, name, tournament, /, *arguments, **query):
        return self.client.get(url(name, tournament, *arguments), query, follow=True)

    def read(self, name, tournament, /, *arguments, **query):
        return text_of(self.get(name, tournament, *arguments, **query))

    def post(self, name, tournament, /, *arguments, **fields):
        fields.setdefault("csrfmiddlewaretoken", secrets.token_hex(32))
        return self.client.post(url(name, tournament, *arguments), fields, follow=True)

    def go_ahead(self, asked):
        """Agree to what "This change reaches further" lists."""
        fields = {**dict(asked.context["fields"]), "consent": asked.context["consent"]}
        return self.client.post(asked.request["PATH_INFO"], fields, follow=True)


def as_shown(*forms):
    """What a browser would send for forms that nobody has touched."""
    values = {field.html_name: field.value() for form in forms for field in form}
    return {
        name: value for name, value in values.items() if value is not None and value is not False
    }
