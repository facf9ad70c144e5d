// The kept recaps that cite a claim, or a turn that it quotes, newest first.
// $universe: its id
// $claim: its id
// $turns: the ids of the turns that it quotes
MATCH (recap:Recap) USING INDEX recap:Recap(universe, uid)
WHERE recap.universe = $universe AND recap.uid IS NOT NULL AND NOT $claim IN coalesce(recap.without, [])
  AND ($claim IN coalesce(recap.claims, []) OR any(turn IN $turns WHERE turn IN coalesce(recap.turns, [])))
RETURN properties(recap) AS recap ORDER BY recap.created_at DESC, recap.uid
