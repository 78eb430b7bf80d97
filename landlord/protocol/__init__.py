"""What the server and its clients say to each other: wire types, desk options and refusals."""
