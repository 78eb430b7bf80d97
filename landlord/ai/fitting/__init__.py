"""The small networks around the policy, fitted to its games. Not a public API."""
