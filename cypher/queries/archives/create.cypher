// Writes nodes of a hidden universe.
// $labels: those of their neomodel class
// $rows: the properties of each
UNWIND $rows AS row
CREATE (node:$($labels))
SET node = row
