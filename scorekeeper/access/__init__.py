"""Who is asking, and what they may do. Nothing here writes to the database."""
