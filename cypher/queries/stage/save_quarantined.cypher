// Stores narration that is held back.
// $held: all its properties
CREATE (held:Quarantined)
SET held = $held
