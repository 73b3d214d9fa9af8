"""Runs generated programs, and shrinks those that depart from the model. See docs/explore.md."""
