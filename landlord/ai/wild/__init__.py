"""Card play with wild cards."""
