"""The AI, run in worker processes so that it never blocks the event loop."""
