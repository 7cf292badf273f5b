"""What the pages and API routes of all features share."""
