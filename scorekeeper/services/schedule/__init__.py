"""Who plays whom, when and on which board."""
