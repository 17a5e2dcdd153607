"""This machine's addresses on the LAN, a QR code of a link, and a certificate."""

import datetime
import io
import ipaddress
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import ifaddr
import segno
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from engine.errors import BadInput
from engine.folders import home, write_whole

_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "virtual", "tun", "utun", "wg")


def lan_addresses(version: int = 4) -> list[str]:
    """List this machine's addresses of one IP version, the likeliest to reach a phone first.

    Real adapters come before virtual ones, and then private networks before public ones.
    """
    found = []
    for adapter in ifaddr.get_adapters():
        name = adapter.nice_name.lower()
        virtual = name.startswith(_VIRTUAL) or "virtual" in name
        for entry in adapter.ips:
            ip = ipaddress.ip_address(entry.ip if isinstance(entry.ip, str) else entry.ip[0])
            if ip.version == version and not (ip.is_loopback or ip.is_link_local):
                found.append((virtual, not ip.is_private, str(ip)))
    return [address for *_, address in sorted(found, key=lambda entry: entry[:2])]


def qr_text(link: str, *, colour: bool) -> str:
    """Draw a QR code for a terminal. With `colour` it is set white on black, whatever the theme."""
    out = io.StringIO()
    segno.make_qr(link).terminal(out, border=2, compact=True)
    lines = out.getvalue().splitlines()
    return "\n".join(f"\x1b[97;40m{line}\x1b[0m" if colour else line for line in lines)


def qr_svg(link: str) -> str:
    return segno.make_qr(link).svg_inline(light="#fff", omitsize=True, title="QR code of the link")


def certificate(addresses: Iterable[str] = ()) -> Path:
    """Return the file with the self-signed key and certificate, reused so browsers ask once.

    It is made anew only when it has run out or lacks one of `addresses`.
    """
    path, now = home() / "https.pem", datetime.datetime.now(datetime.UTC)
    hosts = {_host(address) for address in ("localhost", "127.0.0.1", *addresses)}
    with suppress(OSError, ValueError, TypeError, x509.ExtensionNotFound):
        old = x509.load_pem_x509_certificate(path.read_bytes())
        serialization.load_pem_private_key(path.read_bytes(), None)
        named = set(old.extensions.get_extension_for_class(x509.SubjectAlternativeName).value)
        if old.not_valid_after_utc > now and hosts <= named:
            return path
        hosts |= named  # A laptop that moves between two networks then needs no third.
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "Lamplight")])
    signed = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number())
        .not_valid_before(now - datetime.timedelta(days=1))
        .not_valid_after(now + datetime.timedelta(days=800))
        .add_extension(x509.SubjectAlternativeName(hosts), critical=False)
        .add_extension(x509.ExtendedKeyUsage([x509.OID_SERVER_AUTH]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem, plain = serialization.Encoding.PEM, serialization.NoEncryption()
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, plain)
    try:
        write_whole(path, signed.public_bytes(pem) + secret)
    except OSError as error:
        raise BadInput(f"Can't write {path}: {error.strerror}. Set LAMPLIGHT_HOME.") from error
    return path


def _host(address: str) -> x509.GeneralName:
    try:
        return x509.IPAddress(ipaddress.ip_address(address))
    except ValueError:
        return x509.DNSName(address)
