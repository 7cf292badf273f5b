"""One router for all, as ninja cannot share a path between two."""

from ninja import Router

router = Router()
