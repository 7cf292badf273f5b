"""Setting up a table, its waiting room, invitations, play, standing orders and chat."""
