"""One module for each command; main.COMMANDS lists them."""
