"""Tournament software for crokinole."""
