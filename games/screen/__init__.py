"""The screen: a TV that follows a player, and shows their table or their evening."""
