// Usage: play_babylon.mjs FILE CLIP_INDEX SECONDS...
// Prints, for each time, the vertices that Babylon.js gives the file's meshes, and how far the
// middle of any mesh is outside the box by which the engine culls it.
import fs from 'node:fs';
import { LoadAssetContainerAsync, Logger, NullEngine, Scene, Vector3 } from '@babylonjs/core';
import '@babylonjs/loaders/glTF/index.js';

const [file, clip, ...times] = process.argv.slice(2);
Logger.LogLevels = Logger.ErrorLogLevel;
const scene = new Scene(new NullEngine());
scene.useRightHandedSystem = true;
const model = await LoadAssetContainerAsync(new Uint8Array(fs.readFileSync(file)), scene, {
  pluginExtension: '.glb',
  pluginOptions: { gltf: { skipMaterials: true, animationStartMode: 0 } },
});
model.addAllToScene();
const group = model.animationGroups[Number(clip)].start().pause();
const rate = group.targetedAnimations[0].animation.framePerSecond;

const frames = times.map((time) => {
  group.goToFrame(Number(time) * rate);
  for (const node of [...scene.transformNodes, ...scene.meshes]) node.computeWorldMatrix(true);
  const frame = { points: [], outside: 0 };
  for (const mesh of scene.meshes.filter((each) => each.getTotalVertices() > 0)) {
    if (mesh.getWorldMatrix().determinant() === 0) continue;
    mesh.skeleton?.prepare(true);
    const data = mesh.getPositionData(true, true);
    const points = Array.from({ length: data.length / 3 }, (_, i) =>
      Vector3.TransformCoordinates(Vector3.FromArray(data, 3 * i), mesh.getWorldMatrix()));
    const middle = points.reduce((sum, each) => sum.add(each)).scale(1 / points.length);
    const { minimumWorld, maximumWorld } = mesh.getBoundingInfo().boundingBox;
    const gap = Vector3.Distance(middle, Vector3.Clamp(middle, minimumWorld, maximumWorld));
    frame.outside = Math.max(frame.outside, gap);
    frame.points.push(...points.map((each) => each.asArray()));
  }
  return frame;
});
process.stdout.write(JSON.stringify(frames), () => process.exit(0));
