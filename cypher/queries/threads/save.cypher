// Stores a thread, new or changed.
// $thread: all its properties
MERGE (thread:Thread {universe: $thread.universe, uid: $thread.uid})
SET thread = $thread
