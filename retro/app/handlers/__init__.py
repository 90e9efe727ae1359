"""What the app does for each request of a window or a key."""
