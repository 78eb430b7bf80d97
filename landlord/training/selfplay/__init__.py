"""Trains the policy, the critic and the bidder in a simulator that plays many games at once."""
