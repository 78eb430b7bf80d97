"""Self-play training of the champion's networks. It needs the `train` extra; Only `landlord train` is public."""
