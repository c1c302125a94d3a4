class UserError(Exception):
    """Something the GM can mend. The message is shown to him as it stands."""
