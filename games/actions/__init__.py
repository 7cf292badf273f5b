"""The only code that writes game data. An action that raises Refusal has changed nothing."""
