// Who knows what
// Secrets, and the characters who are told them.
// $universe: its id
WITH $universe AS universe
MATCH (secret:Claim {universe: universe})-[told:KNOWN_TO]->(knower:Entity)
WHERE secret.until IS NULL AND secret.secret AND NOT secret.retconned
RETURN secret, told, knower ORDER BY secret.order DESC LIMIT 200
