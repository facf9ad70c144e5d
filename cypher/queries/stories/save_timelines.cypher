// Stores timelines, new or changed.
// $rows: all the properties of each
UNWIND $rows AS row
MERGE (timeline:SceneTimeline {universe: row.universe, uid: row.uid})
SET timeline = row
