import gc

# Every process starts here. With Python's default of 700, a seventh of its start goes on collecting.
gc.set_threshold(20_000)
