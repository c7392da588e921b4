"""Certificates for the tests' own sites."""

from datetime import UTC, datetime, timedelta

from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat


def issue(name, by=None, days=1, also=()):
    """A key and its certificate. Without `by` it signs itself, and may sign others."""
    key, subject = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string(f"CN={name}")
    signer, issuer = (by[0], by[1].subject) if by else (key, subject)
    end = datetime.now(UTC) + timedelta(days)
    builder = x509.CertificateBuilder(issuer, subject, key.public_key(), 7, end - timedelta(9), end)
    builder = builder.add_extension(x509.BasicConstraints(not by, None), critical=True)
    builder = builder.add_extension(x509.SubjectAlternativeName(map(x509.DNSName, (name, *also))), critical=False)
    # Python insists on these three from 3.13 on.
    builder = builder.add_extension(x509.KeyUsage(True, *[False] * 4, not by, *[False] * 3), critical=True)
    builder = builder.add_extension(x509.SubjectKeyIdentifier.from_public_key(key.public_key()), critical=False)
    builder = builder.add_extension(x509.AuthorityKeyIdentifier.from_issuer_public_key(signer.public_key()), False)
    return key, builder.sign(signer, hashes.SHA256())


def key_and_chain(issued, authority):
    chain = b"".join(each[1].public_bytes(Encoding.PEM) for each in (issued, authority))
    return issued[0].private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()) + chain
