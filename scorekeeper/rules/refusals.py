"""The ways of saying no. A refusal's text names the cause and is fit to show to a user."""


class Refusal(Exception):
    """Nothing was changed. `status` is the HTTP status that says the same."""

    status = 400


class Invalid(Refusal):
    """The input can never be right."""

    status = 422


class Conflict(Refusal):
    """The input does not fit what is stored now."""

    status = 409


class NotAllowed(Refusal):
    """Somebody else may do this."""

    status = 403


class TooLarge(Refusal):
    """The input is past a stated limit."""

    status = 413


class TooMany(Refusal):
    """A cap has been met for now. The same request may do later."""

    status = 429
