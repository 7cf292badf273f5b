"""Cards, seats, bots and durations in words, and figures as charts."""
