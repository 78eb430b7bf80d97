"""Self-play training of the champion's networks. It needs the `train` extra; `landlord train` is its public face."""
