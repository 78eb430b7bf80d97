"""Running desks: the DeskManager, a runner for each desk, and the journal."""
