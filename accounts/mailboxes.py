"""One mailbox has several spellings: `smörgås.example` is also `xn--smrgs-pra0j.example`."""

import idna


def kept_spelling(address: str) -> str:
    """The spelling that the club stores and shows: the readable one, where mail can use it."""
    local, at, domain = address.rpartition("@")
    try:
        plain = idna.encode(domain, uts46=True)
        readable = idna.decode(plain)
        # Django encodes by IDNA 2003, which would deliver straße.de's mail to strasse.de.
        kept = readable if readable.encode("idna") == plain else plain.decode()
    except UnicodeError:
        return address
    return f"{local}{at}{kept}"


def spellings(address: str) -> set[str]:
    """Every way in which the address may be stored. Some are stored as they were typed."""
    local, at, domain = address.rpartition("@")
    try:
        plain = idna.encode(domain, uts46=True)
        return {address, f"{local}{at}{plain.decode()}", f"{local}{at}{idna.decode(plain)}"}
    except UnicodeError:
        return {address}
