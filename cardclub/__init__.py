import gc

# Every process starts here. At Python's default, garbage collection slows the start.
gc.set_threshold(20_000)
