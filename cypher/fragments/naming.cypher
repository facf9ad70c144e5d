// naming(@entry): the entry has one of the ask's `spellings` as whole words, or the ask has none.
coalesce(any(_spelling IN ask.spellings WHERE ' ' + @entry.words + ' ' CONTAINS ' ' + _spelling + ' '), true)
