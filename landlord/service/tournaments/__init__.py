"""Duplicate tournaments, as a layer above desks. Storage holds all their state."""
