"""This machine's address on the LAN, and a certificate for it."""

import datetime
import ipaddress
import socket
from contextlib import suppress
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from engine.folders import home, write_whole


def lan_address() -> str:
    """The host's name where it resolves to nothing but loopback, as it does on many Linuxes."""
    name = socket.gethostname()
    with suppress(OSError):
        return next((x for x in socket.gethostbyname_ex(name)[2] if not x.startswith("127.")), name)
    return name


def certificate() -> Path:
    """A self-signed key and certificate in one private file, reused so that browsers ask once."""
    path, now = home() / "https.pem", datetime.datetime.now(datetime.UTC)
    with suppress(OSError, ValueError):
        if x509.load_pem_x509_certificate(path.read_bytes()).not_valid_after_utc > now:
            return path
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "Lamplight")])
    hosts = [x509.DNSName("localhost"), x509.IPAddress(ipaddress.ip_address("127.0.0.1"))]
    signed = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number())
        .not_valid_before(now - datetime.timedelta(days=1))
        .not_valid_after(now + datetime.timedelta(days=800))
        .add_extension(x509.SubjectAlternativeName(hosts), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem, plain = serialization.Encoding.PEM, serialization.NoEncryption()
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, plain)
    write_whole(path, signed.public_bytes(pem) + secret)
    return path
