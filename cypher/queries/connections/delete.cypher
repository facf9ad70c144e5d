// Deletes a connection, and its key with it.
// $uid: its id
MATCH (connection:ModelConnection {uid: $uid})
DELETE connection
