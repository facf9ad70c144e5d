// is_secret(@record): the record is not public at the view's story time.
CASE WHEN @record.told_to IS NULL THEN @record.secret ELSE NOT <<told_by(@record, ['everyone'], ask.heard)>> END
