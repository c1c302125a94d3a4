"""The base class of errors that are reported to the user."""


class UserError(Exception):
    """An error that the GM can fix. Its message is shown to him unchanged."""
