// The characters that players hold tokens for, by the ids that they had then.
// $universe: its id
MATCH (token:Token {universe: $universe})
WHERE token.role = 'PLAYER' AND token.revoked_at IS NULL
UNWIND token.characters AS uid
RETURN DISTINCT uid
