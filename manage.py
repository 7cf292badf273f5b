#!/usr/bin/env python
from cardclub.cli import main

if __name__ == "__main__":
    main()
