"""Django's database sessions, with a malformed cookie taken for none."""

from django.contrib.sessions.backends import db


class SessionStore(db.SessionStore):
    def __init__(self, session_key: str | None = None) -> None:
        # A quoted cookie can spell a NUL, which PostgreSQL would answer with an error.
        super().__init__(session_key if session_key and session_key.isalnum() else None)
