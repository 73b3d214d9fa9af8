"""The greencts command line. Each module in `commands` is one command."""
