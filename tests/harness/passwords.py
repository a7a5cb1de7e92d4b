from django.contrib.auth.hashers import PBKDF2PasswordHasher


class QuickHasher(PBKDF2PasswordHasher):
    """Costs nothing, and a server with the real settings can still check what it wrote."""

    iterations = 1
