"""Two commands that check the constants that were fitted for the search and the coach. Nothing imports them."""
