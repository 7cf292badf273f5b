"""The page on which a programmer tries the API."""

from ninja import Swagger


class DocsPage(Swagger):
    template = "api/docs.html"
    default_settings = {
        "layout": "BaseLayout",
        # Else the page asks another site to check the schema.
        "validatorUrl": None,
        # These would put a link inside each route's button, which screen readers cannot reach.
        "deepLinking": False,
        # Its colours are too faint.
        "syntaxHighlight": False,
    }
