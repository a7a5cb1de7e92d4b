"""An event on two installations, of which one is in charge and the other only mirrors it."""
