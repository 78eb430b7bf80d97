"""Who a player is: tokens, passwords, names, bans and mutes."""
