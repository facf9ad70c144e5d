// Stores windows, new or changed.
// $rows: all the properties of each
UNWIND $rows AS row
MERGE (window:TrackerWindow {universe: row.universe, run: row.run, position: row.position})
SET window = row
