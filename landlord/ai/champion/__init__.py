"""The `champion` level: a policy network, the search that checks its moves, and its bidding. It needs NumPy."""
