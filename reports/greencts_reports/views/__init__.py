"""The forms in which people and CI systems read a report."""
