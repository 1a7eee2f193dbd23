"""Indicators from text, and the formats that they are handed over in."""
