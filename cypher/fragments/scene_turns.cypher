// scene_turns(@turn): matches the turns of the ask's `scene`.
// The index is only used with a condition on position, which the caller adds.
MATCH (@turn:Passage) USING INDEX @turn:Passage(universe, source, position)
WHERE @turn.universe = ask.universe AND @turn.source = ask.scene
