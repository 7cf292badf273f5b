"""Ratings and tallies, which follow from finished matches and can be rebuilt from them."""
