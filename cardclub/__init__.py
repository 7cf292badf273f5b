import gc

# Every process starts here. At Python's default, a seventh of its start goes on collecting.
gc.set_threshold(20_000)
