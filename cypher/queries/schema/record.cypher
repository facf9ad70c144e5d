// Records that a migration has run.
// $migration: its properties
CREATE (migration:Migration)
SET migration = $migration
