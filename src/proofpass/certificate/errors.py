"""Why a certificate or a key was not accepted."""


class Refused(Exception):
    """The certificate is not authentic, or does not say what its record shows. The message names the cause."""


class UnusableKey(Exception):
    """A key file that cannot be used. The message says what to do."""
