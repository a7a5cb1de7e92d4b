"""The pages on which organizers set an event up and run it."""
