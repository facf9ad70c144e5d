// Stores new runs.
// $rows: each run's properties
UNWIND $rows AS row
CREATE (run:TrackerRun)
SET run = row
