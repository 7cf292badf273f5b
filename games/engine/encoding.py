"""JSON encoding for the move path, where the standard library's encoder is too slow."""

import orjson


def as_json(value: object) -> str:
    return orjson.dumps(value).decode()
