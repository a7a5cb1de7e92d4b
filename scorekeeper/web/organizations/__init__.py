"""An organization: its public page, and the page on which its officers look after it."""
