"""The daily deal and duels."""
