"""Email about an account, and to the staff. Members cannot turn it off, as they can notices."""
