// Revokes a token, once.
// $uid: its id
// $universe: the universe that it must belong to, or null for any
MATCH (token:Token {uid: $uid})
WHERE $universe IS NULL OR token.universe = $universe
SET token.revoked_at = coalesce(token.revoked_at, datetime())
RETURN properties(token) AS token
