"""The sharp bots: one module for each game, and one for what it remembers where it needs to."""
