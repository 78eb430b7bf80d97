"""How storage fails."""


class StorageError(Exception):
    """Storage failed or was too slow. A write may or may not have been committed."""


class Rejected(StorageError):
    """The database is working, but failed one of the statements. The write was not committed."""


class Conflict(Exception):
    """A constraint refused a write, which was not committed."""


class CannotOpen(Exception):
    """One line that says why a database cannot be used."""


def is_outage(error: Exception) -> bool:
    """Whether any other write would have failed too."""
    return isinstance(error, StorageError) and not isinstance(error, Rejected)
