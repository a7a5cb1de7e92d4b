"""Every write. Pages, the API and imports all come through here: see `change` for the contract."""
