// Makes a universe that only one job can see.
// $universe: its properties
CREATE (universe:Universe)
SET universe = $universe
