// Deletes sources and scenes with their passages or turns, the mark that a source's file was imported, and the
// Tracker's runs over them.
// Nothing is detached, so that Neo4j itself would refuse to delete what a record quotes.
// $universe: its id
// $rows: their ids
UNWIND $rows AS holder
CALL (holder) {
  MATCH (passage:Passage) USING INDEX passage:Passage(universe, source, position)
  WHERE passage.universe = $universe AND passage.source = holder AND passage.position IS NOT NULL
  OPTIONAL MATCH (passage)<-[held:HAS_PASSAGE]-()
  DELETE held, passage
}
CALL (holder) {
  MATCH (source:Source {universe: $universe, uid: holder}) USING INDEX source:Source(universe, uid)
  OPTIONAL MATCH (source)<-[read:CANON_READ]-(reading)
  DELETE read, reading, source
}
CALL (holder) {
  MATCH (scene:Scene {universe: $universe, uid: holder}) USING INDEX scene:Scene(universe, uid)
  DELETE scene
}
CALL (holder) {
  MATCH (run:TrackerRun {universe: $universe, source: holder}) USING INDEX run:TrackerRun(universe, source)
  CALL (run) {
    MATCH (window:TrackerWindow) USING INDEX window:TrackerWindow(universe, run, position)
    WHERE window.universe = $universe AND window.run = run.uid AND window.position IS NOT NULL
    DELETE window
  }
  DELETE run
}
