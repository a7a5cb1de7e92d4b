"""Who plays whom, when and where. Teams are ids, and the same seed gives the same draw."""
