"""Cards, seats and durations in words."""
