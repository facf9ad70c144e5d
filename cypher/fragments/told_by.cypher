// told_by(@record, @hearers, @instant): one of the record's timed revelations reached one of the hearers by then.
any(_told IN range(0, size(@record.told_to) - 1)
  WHERE @record.told_at[_told] <= @instant AND @record.told_to[_told] IN @hearers)
