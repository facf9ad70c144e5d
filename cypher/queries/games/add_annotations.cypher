// Stores new annotations.
// $rows: all the properties of each
UNWIND $rows AS row
CREATE (annotation:Annotation)
SET annotation = row
