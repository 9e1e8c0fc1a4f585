class Refusal(Exception):
    """Input that cannot be accepted. The message names the cause, in the user's language."""
