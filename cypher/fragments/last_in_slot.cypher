// last_in_slot(@claim, @slot): matches a slot's last visible claim by the view's story time, ended or not.
// Sorting by every column of the index lets it stop at the first hit.
<<in_slot(@claim, @slot)>> AND @claim.sequence < ask.upto AND <<begun(@claim)>>
WITH * ORDER BY @claim.universe DESC, @claim.slot DESC, @claim.sequence DESC LIMIT 1
