"""Checks, files, calendars and types that every layer shares."""
