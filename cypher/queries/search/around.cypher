// The findable passages and turns among and around some, each with how it opens and its cosine to a vector.
// $ask: a scope with a `model` and a `vector`, which may be null
// $uids: of the passages and turns
// $reach: how many to take on either side
WITH $ask AS ask
UNWIND $uids AS uid
MATCH (middle:Passage {universe: ask.universe, uid: uid}) USING INDEX middle:Passage(universe, uid)
UNWIND range(middle.position - $reach, middle.position + $reach) AS position
WITH DISTINCT ask, middle.source AS source, position
CALL (ask, source, position) {
  MATCH (near:Passage {universe: ask.universe, source: source, position: position})
  USING INDEX near:Passage(universe, source, position)
  RETURN near
}
CALL (ask, near) {
  MATCH (entry:SearchEntry {universe: ask.universe, uid: near.uid, since: coalesce(near.serial, 0)})
  USING INDEX entry:SearchEntry(universe, uid, since)
  RETURN entry
}
<<findable(entry)>>
CALL (ask, entry) {
  MATCH (embedding:Embedding {universe: ask.universe, model: ask.model, digest: entry.digest})
  USING INDEX embedding:Embedding(universe, model, digest)
  RETURN max(2 * vector.similarity.cosine(coalesce(embedding.whole, embedding.vector), ask.vector) - 1) AS cosine
}
RETURN entry.target AS target, entry.finds AS finds, entry.place AS place, cosine, size(entry.words) AS length,
  left(near.text, 60) AS opening, near.text CONTAINS '?' OR near.text CONTAINS '？' AS asks, near.speaker AS speaker,
  near.entity AS entity
