#!/usr/bin/env python
from scorekeeper.__main__ import main

if __name__ == "__main__":
    main()
