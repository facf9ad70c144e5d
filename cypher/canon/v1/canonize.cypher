// Opens a batch of a large commit's records.
// $rows: each record's `labels` and `properties`
<<opened()>>
