"""The outside world, on the desktop and in the browser: window, speaker, storage, clock."""
