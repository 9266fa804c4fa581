"""From the text of a reply to what each of its sentences claims of the options."""
