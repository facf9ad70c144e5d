// last_in_slot(@claim, @slot): matches a slot's last visible claim, ended or not.
// Sorting by every column of the index lets it stop at the first hit.
<<in_slot(@claim, @slot)>> AND @claim.rank IS NOT NULL
WITH * ORDER BY @claim.universe DESC, @claim.slot DESC, @claim.rank DESC LIMIT 1
