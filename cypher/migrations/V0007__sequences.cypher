// Gives the claims that were made with no story time the keys by which their slots are read.
MATCH (claim:Claim) WHERE claim.slot IS NOT NULL AND claim.sequence IS NULL
WITH claim, '0000000000000000000' AS zeros
SET claim.sequence = CASE
    WHEN claim.rank < 0 THEN '0' + zeros + right(zeros + toString(claim.rank + 4611686018427387904), 19)
    ELSE '1' + zeros + right(zeros + toString(claim.rank), 19)
  END,
  claim.public_slot = CASE WHEN NOT claim.secret THEN claim.slot END;

MATCH (record:Record)-[told:KNOWN_TO]->(knower) WHERE told.knower IS NULL
SET told.universe = record.universe, told.knower = knower.uid, told.slot = record.slot, told.sequence = record.sequence;
