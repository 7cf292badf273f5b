"""What a table tells its members and the club's channel."""
