import os
import stat
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from proofpass.certificate import keys
from proofpass.certificate.errors import UnusableKey
from proofpass.certificate.keys import load_or_create_key, public_pem, read_public_key
from proofpass.home import Home


def test_the_key_is_made_once(tmp_path):
    home = Home(tmp_path / "home")
    public = load_or_create_key(home).public_key()
    assert load_or_create_key(home).public_key() == public == read_public_key(public_pem(public).encode())


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions")
def test_only_its_owner_can_read_it_whatever_the_umask(tmp_path):
    umask = os.umask(0)
    try:
        load_or_create_key(Home(tmp_path))
    finally:
        os.umask(umask)
    assert stat.S_IMODE(Home(tmp_path).key_file.stat().st_mode) == 0o600


def test_all_who_race_get_the_same_key(tmp_path, monkeypatch):
    home, racers, create = Home(tmp_path), threading.Barrier(6), keys._create

    def create_once_all_have_seen_no_key(path):
        racers.wait()
        create(path)

    monkeypatch.setattr(keys, "_create", create_once_all_have_seen_no_key)
    with ThreadPoolExecutor(6) as pool:
        got = {key.private_bytes_raw() for key in pool.map(load_or_create_key, [home] * 6)}
    assert got == {load_or_create_key(home).private_bytes_raw()}
    assert {path.name for path in home.key_file.parent.iterdir()} == {".gitignore", "issuer.pem"}


def test_works_on_a_file_system_without_links(tmp_path, monkeypatch):
    def refuse(*_):
        raise PermissionError

    monkeypatch.setattr(os, "link", refuse)
    assert load_or_create_key(Home(tmp_path)).public_key() == load_or_create_key(Home(tmp_path)).public_key()


def test_a_damaged_key_is_reported_and_never_replaced(tmp_path):
    home = Home(tmp_path)
    load_or_create_key(home)
    home.key_file.write_text("damaged")
    with pytest.raises(UnusableKey, match="Restore it, or remove it"):
        load_or_create_key(home)
    assert home.key_file.read_text() == "damaged"


def test_only_a_public_ed25519_key_is_taken_as_one(tmp_path):
    load_or_create_key(Home(tmp_path))
    with pytest.raises(UnusableKey, match="a private key"):
        read_public_key(Home(tmp_path).key_file.read_bytes())
    other = ec.generate_private_key(ec.SECP256R1()).public_key()
    with pytest.raises(UnusableKey, match="something else"):
        read_public_key(other.public_bytes(Encoding.PEM, PublicFormat.SubjectPublicKeyInfo))


def test_a_public_key_is_standard_pem_and_is_read_with_any_line_endings(tmp_path):
    public = load_or_create_key(Home(tmp_path)).public_key()
    standard = public.public_bytes(Encoding.PEM, PublicFormat.SubjectPublicKeyInfo)
    assert public_pem(public).encode() == standard
    assert read_public_key(standard.replace(b"\n", b"\r\n")) == public
