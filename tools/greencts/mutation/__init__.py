"""Tests the cases against the seeded defects of the reference; see docs/mutation.md."""
