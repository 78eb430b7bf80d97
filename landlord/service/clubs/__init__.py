"""Clubs: a group's own page, desks and score table."""
