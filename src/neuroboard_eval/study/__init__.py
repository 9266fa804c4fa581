"""A whole study: its file, its plan, and running it."""
