#!/usr/bin/env node
// Usage: play_vrm.mjs FILE [CLIP]
// Loads a VRM with three-vrm, plays a clip at 30 frames a second with the avatar's springs and
// constraints running, and prints what it found and each frame's positions as JSON.
import fs from 'node:fs';
import { VRMLoaderPlugin } from '@pixiv/three-vrm';
import { AnimationMixer, LoopOnce, Texture, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

const FPS = 30;
const [file, clipName] = process.argv.slice(2);
const bytes = fs.readFileSync(file);
const loader = new GLTFLoader()
  .register(() => ({ name: 'no images', loadTexture: async () => new Texture() }))
  .register((parser) => new VRMLoaderPlugin(parser, { autoUpdateHumanBones: false }));
const gltf = await loader.parseAsync(
  bytes.buffer.slice(bytes.byteOffset, bytes.byteOffset + bytes.byteLength), '');
const { vrm } = gltf.userData;

const clip = gltf.animations.find(({ name }) => name === clipName) ?? gltf.animations[0];
const mixer = new AnimationMixer(vrm.scene);
const action = mixer.clipAction(clip).setLoop(LoopOnce);
action.clampWhenFinished = true;
action.play();

const meshes = [];
vrm.scene.traverse((object) => object.isMesh && meshes.push(object));
const positions = Object.fromEntries(meshes.map(({ name }) => [name, []]));
const point = new Vector3();
for (let frame = 0; frame <= Math.ceil(clip.duration * FPS - 1e-3); frame += 1) {
  mixer.update(frame === 0 ? 0 : 1 / FPS);
  vrm.update(1 / FPS);
  vrm.scene.updateMatrixWorld(true);
  for (const mesh of meshes) {
    positions[mesh.name].push(Array.from(
      { length: mesh.geometry.attributes.position.count },
      (_, vertex) => mesh.localToWorld(mesh.getVertexPosition(vertex, point)).toArray()));
  }
}
console.log(JSON.stringify({
  version: vrm.meta.metaVersion,
  hips: vrm.humanoid.getRawBoneNode('hips').name,
  springs: [...vrm.springBoneManager?.joints ?? []].map(({ bone }) => bone.name),
  positions,
}));
