// The token with a digest, unless it was revoked.
// $digest: of the secret
MATCH (token:Token {digest: $digest})
WHERE token.revoked_at IS NULL
RETURN properties(token) AS token
