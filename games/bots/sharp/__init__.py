"""The sharp bots: one module for each game, and helpers for what a bot remembers and estimates."""
