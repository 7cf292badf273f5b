"""Demo members and their matches: a small club to look at, and a large one to measure."""
