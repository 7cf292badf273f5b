"""The staff pages, under /admin/. None of them reads a card, a seed or a backup."""
