"""Judges a seat's decisions by what it knew. docs/programmers/reviews.md gives the method."""
