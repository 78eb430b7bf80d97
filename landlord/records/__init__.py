"""The hand record: building it, verifying it and making it safe to publish."""
