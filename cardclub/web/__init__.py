"""What a request passes before it reaches a page: the proxy, the host check and static files."""
