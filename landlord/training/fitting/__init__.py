"""Fits the small networks of the search and the bidder to games played by the trained policy."""
