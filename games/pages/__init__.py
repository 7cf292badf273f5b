"""The pages of the games: their views, forms and addresses."""
