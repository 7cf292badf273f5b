"""The sockets, and what a web process does to keep them current."""
