"""What the lists of all features share: rows of matches, finding members, and paging."""
