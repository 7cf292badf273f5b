"""Clocks, deadlines and pauses, and the outages that the club gives back."""
