"""What the host sees and does: admin actions, load and metrics."""
