// Takes a universe's write lock by writing to its node, and returns it as it then stands.
// Holding the lock proves that the latest commit is wholly applied, so readers may now be given it.
// $universe: its id
MATCH (universe:Universe {uid: $universe})
SET universe.serial = universe.serial + 1
WITH universe
SET universe.head = universe.latest
RETURN properties(universe) AS universe
