// A page of the scenes that a view knows of a story. They are numbered before they are filtered, so each keeps its number.
// $asks: views, each with a `story` that it knows, `archived` and a `status` or null for any, and the number `after`
//   which its page begins
// $rows: the most rows for each
UNWIND $asks AS ask
WITH ask, <<known_scenes(ask.story)>> AS scenes
WITH ask, scenes, [
  number IN range(1, size(scenes))
  WHERE coalesce((scenes[number - 1].archived_at IS NOT NULL) = ask.archived, true)
    AND coalesce(scenes[number - 1].status = ask.status, true)
] AS numbers
RETURN ask.n AS n, size(numbers) AS total, COLLECT {
  UNWIND [each IN numbers WHERE each > ask.after][..$rows] AS number
  WITH number, scenes[number - 1] AS scene
  RETURN {place: [number], number: number, scene: properties(scene), last: <<last_turn(scene)>>}
} AS rows
