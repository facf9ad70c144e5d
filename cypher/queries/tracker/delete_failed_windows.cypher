// Deletes a run's failed windows, whose text another attempt cuts anew. The run keeps their counts and errors.
// $universe: its universe's id
// $run: its id
MATCH (window:TrackerWindow) USING INDEX window:TrackerWindow(universe, run, position)
WHERE window.universe = $universe AND window.run = $run AND window.position IS NOT NULL AND window.error IS NOT NULL
DELETE window
