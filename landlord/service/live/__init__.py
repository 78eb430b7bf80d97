"""Connected players: their sessions, the desks that they follow, and what they are sent."""
