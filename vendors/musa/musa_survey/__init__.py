"""Checks GreenCTS's assumptions about MUSA, for the build and for tools/musa-survey.

It must work where nothing else does, so it uses only the standard library of Python 3.8.
"""
