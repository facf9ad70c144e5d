"""Entities and claims: their records, and how a view reads them."""
