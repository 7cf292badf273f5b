"""The one router for every route, because ninja cannot share a path between two routers."""

from ninja import Router

router = Router()
