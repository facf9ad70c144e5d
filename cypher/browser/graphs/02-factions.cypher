// Factions
// Their alliances and enmities, and who leads them.
// $universe: its id
WITH $universe AS universe
MATCH (faction:Faction {universe: universe})
OPTIONAL MATCH (faction)-[tie:ALLY_OF|ALLIED_WITH|ENEMY_OF|AT_WAR_WITH|RIVAL_OF|LEADS]-(other:Entity)
WHERE NOT other:Faction OR startNode(tie) = faction
RETURN faction, tie, other LIMIT 500
