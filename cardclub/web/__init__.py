"""The server, and what a request passes before a page: proxy, host check and static files."""
