"""Finished matches: lists, profiles, leaderboards, replays and reviews."""
