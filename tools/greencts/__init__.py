"""The greencts command line. Each module in `commands` is one command."""

import time

# Before the slow imports, so that a run's recorded time is what its user waited.
STARTED = time.time()
