"""A streamed download, as Django's test client gets it."""

from asgiref.sync import async_to_sync


@async_to_sync
async def parts_of(response):
    return [part async for part in response]


def text_of(response):
    return b"".join(parts_of(response)).decode()
