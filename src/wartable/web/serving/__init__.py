"""The server itself: requests in, live updates out, and its background work."""
