// The migrations that have run.
MATCH (migration:Migration)
RETURN properties(migration) AS migration
ORDER BY migration.version
