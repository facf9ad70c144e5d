// Makes or edits a connection. It is written whole, so a key never comes to stand beside another edit's URL.
// $connection: all its properties
MERGE (connection:ModelConnection {uid: $connection.uid})
SET connection = $connection
