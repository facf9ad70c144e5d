"""What can go wrong on the way from a file to values. Each message is one line, fit to show a user."""


class ReadError(Exception):
    """A file that cannot be read as a document."""


class ModelUnavailableError(Exception):
    """A model that cannot be fetched or loaded."""


def cause(error: BaseException) -> str:
    """The first line of what a library had to say."""
    return next((line.strip() for line in str(error).splitlines() if line.strip()), type(error).__name__)
