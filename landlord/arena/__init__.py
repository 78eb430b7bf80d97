"""Two players on the same decks, both ways. `landlord arena` is the public face of this package."""
