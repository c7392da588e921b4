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
    account = salted_hmac("sign-in", name, algorithm="sha256").hexdigest()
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
    user = authenticate(username=name, password=password)
    if user:
        from_here.delete()
    return user
