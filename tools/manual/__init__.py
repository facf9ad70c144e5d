"""Builds the manual in `docs/` as a site or as wiki pages."""
