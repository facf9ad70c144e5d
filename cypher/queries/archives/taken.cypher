// Whether a universe has an id, though it be deleted or hidden, and which one has a name.
// $uid: the id
// $key: the folded name
OPTIONAL MATCH (same:Universe {uid: $uid})
OPTIONAL MATCH (namesake:Universe {key: $key})
RETURN same IS NOT NULL AS id_taken, same IS NOT NULL AND same.hidden_by IS NULL AS is_here,
  properties(namesake) AS namesake
