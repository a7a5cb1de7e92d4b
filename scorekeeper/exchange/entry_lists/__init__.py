"""Entry lists."""
