"""The papers' systems on their own data. None of it is public, or imported by the product."""
