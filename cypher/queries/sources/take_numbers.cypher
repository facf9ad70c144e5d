// Sets serials aside under the lock, as the numbers of sources, and gives the number of the newest source so far.
// $universe: its id
// $count: how many
MATCH (universe:Universe {uid: $universe})
SET universe.serial = universe.serial + $count
RETURN <<newest_source($universe)>> AS newest
