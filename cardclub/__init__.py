import gc

# Every process starts here. At Python's default, garbage collection slows the start.
# It is set on import because most of that work is the importing of Django and Celery.
gc.set_threshold(20_000)
