"""Members, sign-in, mail and push."""
