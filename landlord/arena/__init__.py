"""Plays two players on the same decks, both ways. Only the command `landlord arena` is public."""
