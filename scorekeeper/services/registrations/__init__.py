"""Entries that are taken online: the cap, the waiting list, and the people behind them."""
