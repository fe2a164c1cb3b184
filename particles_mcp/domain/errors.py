"""Failures that a user can act on. Each message names the cause and the next step."""


class ParticlesError(Exception):
    """The root of every error that an adapter shows as it is."""


class InputError(ParticlesError):
    """The request or the file is wrong, and nothing was changed."""


class StoreError(ParticlesError):
    """The store cannot be opened, read or written just now."""
