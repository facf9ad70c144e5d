// The library, or those of its items that have certain ids. Of a card, which may be large, only its id and name.
// $uids: the ids, or null for all
CALL () {
  MATCH (item:Omniverse {uid: 'omniverse'}) RETURN item, 'omniverse' AS shelf
  UNION ALL
  MATCH (item:Multiverse) RETURN item, 'multiverses' AS shelf
  UNION ALL
  MATCH (item:Archetype) RETURN item, 'archetypes' AS shelf
  UNION ALL
  MATCH (item:Card) USING INDEX item:Card(uid) WHERE item.uid > '' RETURN item, 'cards' AS shelf
  UNION ALL
  MATCH (item:GameSystem) USING INDEX item:GameSystem(uid) WHERE item.uid > '' RETURN item, 'game-systems' AS shelf
  UNION ALL
  MATCH (item:Persona) USING INDEX item:Persona(uid) WHERE item.uid > '' RETURN item, 'personas' AS shelf
}
WITH item, shelf WHERE $uids IS NULL OR item.uid IN $uids
RETURN shelf, CASE shelf WHEN 'cards' THEN item {.uid, .name} ELSE properties(item) END AS item ORDER BY item.uid
