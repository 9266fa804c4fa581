"""Tables, figures, the page and the Word file."""
