"""Finding a desk: the list, quick match and challenges."""
