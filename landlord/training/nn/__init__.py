"""The PyTorch networks and optimisers that self-play and fitting both use."""
