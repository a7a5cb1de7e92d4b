"""Measures the real server on loopback, on Linux. See docs/performance.md."""
