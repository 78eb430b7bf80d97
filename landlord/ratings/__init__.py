"""What finished hands add up to for a player: a rating, tallies and the wait for abandoning hands."""
