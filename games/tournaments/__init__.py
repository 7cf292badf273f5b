"""Evenings and leagues: seating, scoring, and what members and the sweep do to them."""
