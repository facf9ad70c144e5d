"""Files kept in the database: originals of sources, portraits, maps."""
