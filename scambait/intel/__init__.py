"""Indicators from text."""
