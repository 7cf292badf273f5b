"""A match in memory: what one read gives, an action changes, and payloads are built from."""
