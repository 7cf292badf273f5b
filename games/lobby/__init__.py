"""The lobby, "Play together", the club's chat rooms and announcements."""
