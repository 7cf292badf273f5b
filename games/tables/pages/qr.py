"""A link as a QR code inside a page."""

from functools import lru_cache

import segno

from accounts.links import club_reach


def qr_picture(link: str) -> str:
    """A data address, or "" if the club's links work on no other device."""
    return _drawn(link) if club_reach().links_work else ""


# A screen asks for the same one all the time.
@lru_cache(maxsize=256)
def _drawn(link: str) -> str:
    return segno.make_qr(link, error="m").svg_data_uri(light="#fff", border=3, omitsize=True)
