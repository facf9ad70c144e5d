// How many universes there are, and how many commits they have between them.
MATCH (universe:Universe)
WHERE universe.deleted_at IS NULL
RETURN count(universe) AS universes, sum(universe.head) AS commits
