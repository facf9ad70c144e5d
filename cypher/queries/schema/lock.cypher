// Holds the migration lock until the transaction ends.
MERGE (lock:MigrationLock {name: 'schema'})
SET lock.taken = coalesce(lock.taken, 0) + 1
