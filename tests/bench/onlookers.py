"""Watches a match from many sockets. Given its last step, prints how many saw every move."""

import asyncio
import json
import sys

from tests.bench.tables import PATIENCE, dial


async def main(address, count):
    steps = [set() for _ in range(count)]

    async def watch(seen):
        async with dial(address) as socket:
            async for text in socket:
                seen.update(entry["step"] for entry in json.loads(text).get("log", ()))

    async def all_have(step):
        async with asyncio.timeout(PATIENCE):
            while not all(step in seen for seen in steps):
                await asyncio.sleep(0.05)

    watching = [asyncio.create_task(watch(seen)) for seen in steps]
    await all_have(0)
    print("watching", flush=True)
    last = int(await asyncio.to_thread(input))
    await all_have(last)
    print(sum(len(seen) == last + 1 for seen in steps))
    for task in watching:
        task.cancel()


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1], int(sys.argv[2])))
