"""Tournaments in storage. A change locks any player first and then the tournament, and raises its version."""
