"""Slows down the guessing of passwords. The count is in the database, so a restart does not clear it."""

from django.contrib.auth import authenticate
from django.contrib.auth.models import User
from django.utils import timezone
from django.utils.crypto import salted_hmac

from proofpass.server import limits
from proofpass.server.core.models import FailedSignIn


class TooManyTries(Exception):
    def __init__(self) -> None:
        minutes = int(limits.SIGN_IN_WINDOW.total_seconds() // 60)
        super().__init__(f"Too many failed sign-ins. Try again in {minutes} minutes.")


def check_password(name: str, password: str, address: str) -> User | None:
    """Raises `TooManyTries`, whether or not the password is right."""
    account = _account(name)
    FailedSignIn.objects.filter(at__lt=timezone.now() - limits.SIGN_IN_WINDOW).delete()
    # Counted before it is tried, so that tries in parallel cannot all slip under the limit.
    attempt = FailedSignIn.objects.create(account=account, address=address[:64])
    of_account = FailedSignIn.objects.filter(account=account)
    from_here = of_account.filter(address=attempt.address)
    if (
        from_here.count() > limits.FAILED_SIGN_INS
        or of_account.count() > limits.FAILED_SIGN_INS_PER_ACCOUNT
        or FailedSignIn.objects.filter(address=attempt.address).count() > limits.FAILED_SIGN_INS_PER_ADDRESS
    ):
        attempt.delete()
        raise TooManyTries
    user = authenticate(username=_as_registered(name), password=password)
    if user:
        from_here.delete()
    return user


def lift_lock(name: str) -> None:
    FailedSignIn.objects.filter(account=_account(name)).delete()


def _account(name: str) -> str:
    # Through the capitals, by which the database compares: "ı" and "i" have one.
    return salted_hmac("sign-in", name.upper().casefold(), algorithm="sha256").hexdigest()


def _as_registered(name: str) -> str:
    """Signing up refuses a name that differs from another only in its capitals, so they need not be typed."""
    alike = list(User.objects.filter(username__iexact=name).values_list("username", flat=True))
    return alike[0] if len(alike) == 1 else name
