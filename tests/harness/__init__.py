"""Real servers, browsers and databases for tests. conftest.py loads the fixtures."""
