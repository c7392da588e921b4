"""The stated limits. docs/server.md lists them."""

from datetime import timedelta

KB, MB = 1024, 1024 * 1024

FORM_BYTES = 1 * MB
SPEC_BYTES = 256 * KB
UPLOAD_BYTES = 10 * MB
PROJECT_UPLOAD_BYTES = 200 * MB
CERTIFICATE_BYTES = 32 * MB
UNPACKED_EVIDENCE_BYTES = 128 * MB
REQUEST_BYTES = CERTIFICATE_BYTES + 1 * MB
IMPORT_BYTES = 512 * KB
"""It travels in the form that confirms the import."""
UNPACKED_IMPORT_BYTES = 16 * MB
IMPORTED_CASES = 1000
SECRET_CHARACTERS = 8 * KB

FAILED_SIGN_INS = 5
"""For one account from one address, so that a stranger's first few tries do not lock its owner out."""
FAILED_SIGN_INS_PER_ACCOUNT = 20
FAILED_SIGN_INS_PER_ADDRESS = 30
SIGN_IN_WINDOW = timedelta(minutes=15)
INVITATION_LIFE = timedelta(days=7)
PASSWORD_LINK_LIFE = timedelta(days=3)


def in_words(size: int) -> str:
    return f"{size // MB} MB" if size >= MB else f"{size // KB} KB"
