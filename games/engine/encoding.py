"""JSON on the move path, where the standard library's encoder was a sixth of a move's cost."""

import orjson


def as_json(value: object) -> str:
    return orjson.dumps(value).decode()
