"""Keeping order: refused words, reports and their evidence."""
