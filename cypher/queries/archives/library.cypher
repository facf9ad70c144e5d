// The library, or those of its items that have certain ids.
// $uids: the ids, or null for all
CALL () {
  MATCH (item:Omniverse {uid: 'omniverse'}) RETURN item, 'omniverse' AS shelf
  UNION ALL
  MATCH (item:Multiverse) RETURN item, 'multiverses' AS shelf
  UNION ALL
  MATCH (item:Archetype) RETURN item, 'archetypes' AS shelf
}
WITH item, shelf WHERE $uids IS NULL OR item.uid IN $uids
RETURN shelf, properties(item) AS item ORDER BY item.uid
