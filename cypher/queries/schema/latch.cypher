// Waits until no other open transaction has made this latch, and makes it.
// $key: what it guards
MERGE (latch:Latch {key: $key})
RETURN latch.key AS key
