// Usage: play_playcanvas.mjs FILE CLIP_INDEX SECONDS...
// Prints, for each time, the vertices of the file's meshes under the morph weights and the bone
// matrices that PlayCanvas gives them.
import fs from 'node:fs';
import * as pc from 'playcanvas';

const [file, clip, ...times] = process.argv.slice(2);
const canvas = { id: 'canvas', width: 1, height: 1, getBoundingClientRect: () => ({ width: 1, height: 1 }) };
const app = new pc.AppBase(canvas);
app.init(Object.assign(new pc.AppOptions(), {
  graphicsDevice: new pc.NullGraphicsDevice(canvas),
  componentSystems: [pc.RenderComponentSystem, pc.AnimComponentSystem],
  resourceHandlers: [pc.ContainerHandler, pc.RenderHandler, pc.MaterialHandler, pc.TextureHandler],
}));

// The engine frees a target's offsets once they are on the GPU.
pc.MorphTarget.prototype._postInit = () => {};
const bytes = fs.readFileSync(file);
const contents = bytes.buffer.slice(bytes.byteOffset, bytes.byteOffset + bytes.byteLength);
const asset = new pc.Asset('model', 'container', { url: 'model.glb', contents });
await new Promise((resolve, reject) => {
  asset.on('load', resolve).on('error', reject);
  app.assets.add(asset);
  app.assets.load(asset);
});
const model = asset.resource.instantiateRenderEntity();
app.root.addChild(model);
model.addComponent('anim', { activate: true });
model.anim.assignAnimation('clip', asset.resource.animations[Number(clip)].resource, undefined, 1, false);

function pointsOf({ mesh, morphInstance, skinInstance, node }) {
  const stream = (name) => {
    const values = [];
    mesh.getVertexStream(name, values);
    return values;
  };
  const places = stream(pc.SEMANTIC_POSITION);
  mesh.morph?.targets.forEach(({ deltaPositions }, target) => {
    const weight = morphInstance.getWeight(target);
    if (weight !== 0) deltaPositions.forEach((offset, i) => { places[i] += weight * offset; });
  });
  const [joints, weights] = [pc.SEMANTIC_BLENDINDICES, pc.SEMANTIC_BLENDWEIGHT].map((name) => skinInstance && stream(name));
  const palette = skinInstance?.bones.map((bone, i) => new pc.Mat4().mul2(bone.getWorldTransform(), mesh.skin.inverseBindPose[i]));
  return Array.from({ length: places.length / 3 }, (_, i) => {
    const place = new pc.Vec3(places.slice(3 * i, 3 * i + 3));
    if (!palette) return node.getWorldTransform().transformPoint(place).toArray();
    const add = (sum, slot) => sum.addScaled(palette[joints[4 * i + slot]].transformPoint(place), weights[4 * i + slot]);
    return [0, 1, 2, 3].reduce(add, new pc.Vec3()).toArray();
  });
}

let now = 0;
const frames = times.map((time) => {
  model.anim.update(Number(time) - now);
  now = Number(time);
  const instances = model.findComponents('render').flatMap((each) => each.meshInstances);
  return { points: instances.filter(({ node }) => node.getWorldTransform().getScale().x !== 0).flatMap(pointsOf) };
});
process.stdout.write(JSON.stringify(frames), () => process.exit(0));
