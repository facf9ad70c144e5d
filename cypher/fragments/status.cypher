// status(@claim): the claim's status in the view. Nothing stored says that a claim is superseded.
CASE
  WHEN @claim.retconned THEN 'RETCONNED'
  WHEN <<ended(@claim)>> THEN 'PAST'
  WHEN @claim.slot IS NULL THEN 'CURRENT'
  WHEN EXISTS { <<in_slot(_later, @claim.slot)>> AND _later.rank > @claim.rank } THEN 'PAST'
  ELSE 'CURRENT'
END
