// Stores a token.
// $token: its properties
CREATE (token:Token)
SET token = $token
