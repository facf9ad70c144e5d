// Tokens by id, unless they were revoked.
// $uids: their ids
UNWIND $uids AS uid
MATCH (token:Token {uid: uid}) USING INDEX token:Token(uid)
WHERE token.revoked_at IS NULL
RETURN properties(token) AS token
