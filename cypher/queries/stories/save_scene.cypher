// Stores a scene, new or changed.
// $scene: all its properties
MERGE (scene:Scene {universe: $scene.universe, uid: $scene.uid})
SET scene = $scene
