"""Games that visitors score with no account: starting them, their caps, and clearing them."""
