"""What is done to one match, and what is derived from it."""
