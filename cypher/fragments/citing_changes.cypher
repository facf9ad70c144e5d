// citing_changes(@review, @change, @turns, @serial): matches the changes that quote any of a list of turn ids, in the
// reviews that were opened or changed after a serial.
// A change has its evidence only in the JSON of its preview, as pairs of an id and a quotation. No text of a user's can
// pass for that, since its quotation marks are escaped.
MATCH (@review:Review) USING INDEX @review:Review(universe, serial)
WHERE @review.universe = ask.universe AND @review.serial > @serial
CALL (@review, @turns) {
  MATCH (@change:Change) USING INDEX @change:Change(review, position)
  WHERE @change.review = @review.uid AND @change.position IS NOT NULL
  WITH @change, split(@change.preview, '"evidence": ')[1] AS _evidence
  WHERE _evidence CONTAINS '["trn_' AND any(_turn IN @turns WHERE _evidence CONTAINS '["' + _turn + '"')
  RETURN @change
}
