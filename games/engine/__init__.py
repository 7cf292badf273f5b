"""A table in memory and how it changes: reading, saving, clocks, outages and the end."""
