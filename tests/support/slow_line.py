"""A relay on loopback that makes the line to a club slow."""

import asyncio
from contextlib import asynccontextmanager, suppress


@asynccontextmanager
async def slow_line(port, round_trip):
    """Gives a port that leads to `port`, with half of `round_trip` added in each direction."""
    clock = asyncio.get_running_loop().time

    async def carry(reader, writer):
        under_way = asyncio.Queue()

        async def take():
            with suppress(OSError):
                while data := await reader.read(65536):
                    under_way.put_nowait((clock() + round_trip / 2, data))
            under_way.put_nowait(None)

        async def give():
            while piece := await under_way.get():
                await asyncio.sleep(piece[0] - clock())
                if not writer.is_closing():
                    writer.write(piece[1])
            writer.close()

        await asyncio.gather(take(), give())

    async def relay(from_client, to_client):
        from_club, to_club = await asyncio.open_connection("127.0.0.1", port)
        with suppress(asyncio.CancelledError):
            await asyncio.gather(carry(from_client, to_club), carry(from_club, to_client))

    server = await asyncio.start_server(relay, "127.0.0.1", 0)
    try:
        yield server.sockets[0].getsockname()[1]
    finally:
        server.close()
