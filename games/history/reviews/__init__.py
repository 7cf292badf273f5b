"""The review of a finished match, and of a member's own decisions in it."""
