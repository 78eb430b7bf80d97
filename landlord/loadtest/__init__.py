"""The load driver behind `landlord bench`. Only the command is public."""
