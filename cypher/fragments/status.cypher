// status(@claim): the claim's status in the view. Nothing stored says that a claim is superseded.
CASE
  WHEN @claim.retconned THEN 'RETCONNED'
  WHEN NOT <<begun(@claim)>> THEN 'FUTURE'
  WHEN <<ended(@claim)>> THEN 'PAST'
  WHEN @claim.slot IS NULL THEN 'CURRENT'
  WHEN EXISTS { <<in_slot(_later, @claim.slot)>> AND _later.sequence > @claim.sequence AND <<begun(_later)>> } THEN 'PAST'
  ELSE 'CURRENT'
END
