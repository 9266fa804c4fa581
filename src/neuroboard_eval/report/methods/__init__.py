"""The Methods draft. It says only what the logs record, and lists the rest for the author."""
