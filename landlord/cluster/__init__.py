"""The service as one node of several: a lease in PostgreSQL, a bus, and desks that are reached through their owners."""
