// Numbers a second review in one transaction. Taking the lock again would publish a commit that is not yet whole.
// $universe: its id
MATCH (universe:Universe {uid: $universe})
SET universe.serial = universe.serial + 1
RETURN universe.serial AS serial
