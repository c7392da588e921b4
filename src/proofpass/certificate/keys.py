"""The issuer's Ed25519 key."""

import json
import os
import secrets
from pathlib import Path

from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from proofpass.certificate.errors import UnusableKey
from proofpass.files import write_atomically
from proofpass.home import Home
from proofpass.record.log import digest


def load_or_create_key(home: Home) -> Ed25519PrivateKey:
    """Raises `UnusableKey` for a damaged key file, and `OSError` where the home cannot be read or written."""
    if not home.key_file.exists():
        home.prepare()
        _create(home.key_file)
    try:
        key = serialization.load_pem_private_key(home.key_file.read_bytes(), password=None)
    except (ValueError, TypeError, UnsupportedAlgorithm):
        key = None
    if not isinstance(key, Ed25519PrivateKey):
        raise UnusableKey(
            f"{home.key_file} is not an unencrypted Ed25519 private key in PEM form. "
            "Restore it, or remove it to have a new key made."
        )
    return key


def _create(path: Path) -> None:
    path.parent.mkdir(mode=0o700, exist_ok=True)
    # The home's own .gitignore may be the user's, and say nothing of the key.
    write_atomically(path.with_name(".gitignore"), b"*\n")
    pem = Ed25519PrivateKey.generate().private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    draft = path.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        _write_private(draft, pem)
        try:
            # A link appears whole and never replaces a file, so all who race end up with the first one's key.
            os.link(draft, path)
        except OSError:
            # The race was lost, which raises again here, or the file system has no links.
            _write_private(path, pem)
    except FileExistsError:
        pass
    finally:
        draft.unlink(missing_ok=True)


def _write_private(path: Path, data: bytes) -> None:
    with open(path, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def public_pem(key: Ed25519PublicKey) -> str:
    return key.public_bytes(serialization.Encoding.PEM, serialization.PublicFormat.SubjectPublicKeyInfo).decode()


def read_public_key(pem: bytes) -> Ed25519PublicKey:
    try:
        key = serialization.load_pem_public_key(pem)
    except (ValueError, UnsupportedAlgorithm):
        key = None
    if not isinstance(key, Ed25519PublicKey):
        found = "a private key, which should stay with its owner" if b"PRIVATE KEY" in pem else "something else"
        raise UnusableKey(
            f"An Ed25519 public key in PEM form is needed, and this is {found}. `proofpass key` prints the right one."
        )
    return key


def key_id(key: Ed25519PublicKey) -> str:
    """The id that securesystemslib gives this key, so that tools built on it match the two unaided."""
    described = {"keytype": "ed25519", "keyval": {"public": key.public_bytes_raw().hex()}, "scheme": "ed25519"}
    return digest(json.dumps(described, separators=(",", ":")).encode())
