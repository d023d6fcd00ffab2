#!/usr/bin/env node
// An independent glTF player: three.js evaluates the animation, so its answers
// share no code with clothbake. Run `npm install` in this folder first.
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import validator from 'gltf-validator';
import { AnimationMixer, LoopOnce, Matrix3, Matrix4, MeshBasicMaterial, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';

const USAGE = `usage:
  play.mjs validate FILE
  play.mjs dump FILE [--clip NAME] [--blend NAME] [--node NAME] [--fps N] -o OUT.pc2
  play.mjs bounds FILE [--clip NAME] [--fps N]
  play.mjs compare A B [--clip NAME] [--node NAME] [--fps N] [--tolerance M] [--normals DEG]

  --clip       animation to play (default: the first; unnamed ones are animation_INDEX).
               In compare, if one file has that clip, the other may instead hold a
               single clip under any name.
  --blend      another animation, to play half and half with the first
  --node       only the mesh nodes of this name (unnamed ones are node_INDEX)
  --fps        frames a second (default 30). Frames are at k/fps for k = 0 to
               ceil(duration * fps); the last is clamped to the clip's end.
  --tolerance  largest allowed vertex distance, in world units (default 0.0001)
  --normals    also compare normals, and allow this many degrees between them

Positions are in world space: the default scene's mesh nodes sorted by name (byte
order, then node index), primitives in order, vertices in file order.
Where meshes are cut into copies, under root nodes named copy_N, the one that is
shown is followed. bounds checks that three.js's boxes hold every unskinned mesh.
Not played: Draco, more than four influences, instancing, points, lines, files
over 2 GiB.
Exit status: 0 pass, 1 check failed, 2 could not check.`;

// Key times are float32, so a clip may end a hair after a whole frame.
const FRAME_SLACK = 1e-3;

function readResource(file, uri) {
  if (uri.startsWith('data:')) return Buffer.from(uri.slice(uri.indexOf(',') + 1), 'base64');
  return fs.readFileSync(path.resolve(path.dirname(file), decodeURIComponent(uri)));
}

const toArrayBuffer = (b) => b.buffer.slice(b.byteOffset, b.byteOffset + b.byteLength);

// Reads buffers from disk and skips materials, so nothing needs a browser.
function headless(file) {
  return (parser) => {
    // Only the default scene: three.js moves or clones nodes that several scenes share.
    const { json } = parser;
    json.scenes = json.scenes?.slice(json.scene ?? 0).slice(0, 1);
    json.scene = 0;

    const loadEmbedded = parser.loadBuffer.bind(parser);
    parser.loadBuffer = async (index) => {
      const { uri } = json.buffers[index];
      return uri === undefined ? loadEmbedded(index) : toArrayBuffer(readResource(file, uri));
    };
    return { name: 'headless', loadMaterial: async () => new MeshBasicMaterial() };
  };
}

async function load(file) {
  const loader = new GLTFLoader().setMeshoptDecoder(MeshoptDecoder).register(headless(file));
  try {
    const gltf = await loader.parseAsync(toArrayBuffer(fs.readFileSync(file)), '');
    if (!gltf.scene) throw new Error('no scene');
    return { file, ...gltf };
  } catch (error) {
    throw new Error(`${file}: ${error.message}`);
  }
}

// The scene's mesh nodes as { name, meshes, count }. three.js rewrites names and
// makes one object of each primitive, so both are recovered from the glTF itself.
function meshNodes({ file, parser, scene }, only) {
  const indexOf = (object) => parser.associations.get(object)?.nodes;
  const primitivesOf = (object) => object.geometry
    ? [object]
    : object.children.filter((child) => indexOf(child) === undefined).flatMap(primitivesOf);

  const nodes = [];
  scene.traverse((object) => {
    const index = indexOf(object);
    const def = parser.json.nodes?.[index];
    if (def?.mesh === undefined) return;
    const name = def.name || `node_${index}`;
    if (only !== undefined && name !== only) return;

    const meshes = primitivesOf(object);
    const refuse = (why) => { throw new Error(`${file}: cannot play node "${name}": ${why}`); };
    if (meshes.length !== parser.json.meshes[def.mesh].primitives.length) refuse('primitives were lost');
    for (const mesh of meshes) {
      if (!mesh.isMesh || mesh.isInstancedMesh) refuse('points, lines or instancing');
      if (mesh.geometry.attributes.weights_1?.array.some(Boolean)) refuse('more than four influences');
    }
    const count = meshes.reduce((sum, mesh) => sum + mesh.geometry.attributes.position.count, 0);
    const isCopy = object.parent.parent === scene && /^copy_\d+$/.test(parser.json.nodes[indexOf(object.parent)].name);
    const copy = { group: isCopy ? object.parent : null, meshes };
    const slot = isCopy ? object.parent.children.indexOf(object) : -1;
    const first = isCopy && nodes.find((n) => n.slot === slot);
    if (first) return void first.copies.push(copy);
    nodes.push({
      name, index, count, slot, copies: [copy],
      get meshes() {
        const shown = this.copies.filter(({ group }) => group === null || group.scale.x !== 0);
        if (shown.length !== 1) refuse(`${shown.length} copies are shown at once`);
        return shown[0].meshes;
      },
    });
  });
  if (nodes.length === 0) throw new Error(`${file}: no mesh node${only === undefined ? 's' : ` named "${only}"`}`);
  return nodes.sort((a, b) => Buffer.compare(Buffer.from(a.name), Buffer.from(b.name)) || a.index - b.index);
}

const hasClip = (model, name) => model.animations.some((clip) => clip.name === name);

function pickClip({ file, animations }, name) {
  if (name === undefined) return animations[0];
  const clip = animations.find((c) => c.name === name);
  if (!clip) throw new Error(`${file}: no clip "${name}" (has: ${animations.map((c) => c.name).join(', ')})`);
  return clip;
}

function player(model, clipName, nodeName, blendName) {
  const clip = pickClip(model, clipName);
  const mixer = new AnimationMixer(model.scene);
  const action = clip && mixer.clipAction(clip).setLoop(LoopOnce, 1).play();
  const other = blendName && mixer.clipAction(pickClip(model, blendName)).play();
  if (other) action.weight = other.weight = 0.5;
  const duration = clip?.duration ?? 0;
  return {
    clip: clip?.name ?? null,
    duration,
    nodes: meshNodes(model, nodeName),
    seek(time) {
      // Rounded like the keys, so a STEP key at k/fps takes effect on frame k.
      if (action) action.time = Math.min(Math.fround(time), duration);
      if (other) other.time = time;
      mixer.update(0);
      model.scene.updateMatrixWorld(true);
    },
  };
}

const frameCount = (duration, fps) => Math.ceil(duration * fps - FRAME_SLACK) + 1;

function worldPositions({ meshes, count }) {
  const out = new Float64Array(3 * count);
  const v = new Vector3();
  let at = 0;
  for (const mesh of meshes) {
    for (let i = 0; i < mesh.geometry.attributes.position.count; i++, at += 3) {
      mesh.getVertexPosition(i, v).applyMatrix4(mesh.matrixWorld).toArray(out, at);
    }
  }
  return out;
}

// As three.js's vertex shader has it: morphed, skinned by the blended matrix, then turned.
function worldNormals(mesh) {
  const { attributes: { normal, skinIndex, skinWeight }, morphAttributes } = mesh.geometry;
  const turn = new Matrix3().getNormalMatrix(mesh.matrixWorld);
  const targets = (morphAttributes.normal ?? [])
    .map((target, t) => [target, mesh.morphTargetInfluences[t]]).filter(([, weight]) => weight !== 0);
  const bones = mesh.skeleton?.bones.map((bone, b) => new Matrix3().setFromMatrix4(new Matrix4()
    .copy(mesh.bindMatrixInverse).multiply(bone.matrixWorld).multiply(mesh.skeleton.boneInverses[b]).multiply(mesh.bindMatrix)));
  const read = (attribute, i) => new Vector3().fromBufferAttribute(attribute, i);
  return Array.from({ length: normal?.count ?? 0 }, (_, i) => {
    const morphed = targets.reduce((sum, [target, weight]) => sum.addScaledVector(read(target, i), weight), read(normal, i));
    const skin = (sum, slot) => sum.addScaledVector(
      morphed.clone().applyMatrix3(bones[skinIndex.getComponent(i, slot)]), skinWeight.getComponent(i, slot));
    return (bones ? [0, 1, 2, 3].reduce(skin, new Vector3()) : morphed).applyMatrix3(turn);
  });
}

// In degrees. A normal with no direction, as under a scale of 0, agrees with any.
function largestAngle(nodeA, nodeB) {
  const [a, b] = [nodeA, nodeB].map((node) => node.meshes.flatMap(worldNormals));
  if (a.length !== b.length) return Infinity;
  const angle = (n, i) => (n.lengthSq() === 0 ? 0 : n.angleTo(b[i]) * 180 / Math.PI);
  return a.reduce((largest, n, i) => Math.max(largest, angle(n, i)), 0);
}

const squaredDistance = (a, i, b, j) => (a[i] - b[j]) ** 2 + (a[i + 1] - b[j + 1]) ** 2 + (a[i + 2] - b[j + 2]) ** 2;

// Calls back with the squared distance from each vertex of `from` to the nearest of `to`.
function eachNearest(from, to, callback) {
  const offsets = Array.from({ length: to.length / 3 }, (_, i) => 3 * i);
  const build = (items, axis) => {
    if (items.length <= 32) return { items };
    items.sort((i, j) => to[i + axis] - to[j + axis]);
    const half = items.length >> 1;
    const sides = [items.slice(0, half), items.slice(half)].map((side) => build(side, (axis + 1) % 3));
    return { axis, split: to[items[half] + axis], sides };
  };
  const search = ({ items, axis, split, sides }, i, best) => {
    if (items) return items.reduce((d, j) => Math.min(d, squaredDistance(from, i, to, j)), best);
    const gap = from[i + axis] - split;
    const near = gap < 0 ? 0 : 1;
    const found = search(sides[near], i, best);
    return gap * gap < found ? search(sides[1 - near], i, found) : found;
  };
  const tree = build(offsets, 0);
  for (let i = 0; i < from.length; i += 3) callback(search(tree, i, Infinity));
}

class Distances {
  max2 = 0;
  sum2 = 0;
  samples = 0;
  nonFinite = 0;
  worstFrame = 0;

  add(d2, frame) {
    if (!Number.isFinite(d2)) return void this.nonFinite++;
    if (d2 > this.max2) [this.max2, this.worstFrame] = [d2, frame];
    this.sum2 += d2;
    this.samples++;
  }

  summary() {
    const { max2, sum2, samples, worstFrame, nonFinite } = this;
    return { max: Math.sqrt(max2), rms: Math.sqrt(sum2 / (samples || 1)), worstFrame, nonFinite };
  }
}

async function validate([file]) {
  const { issues } = await validator.validateBytes(new Uint8Array(fs.readFileSync(file)), {
    uri: path.basename(file),
    maxIssues: 0,
    externalResourceFunction: async (uri) => new Uint8Array(readResource(file, uri)),
  });
  console.log(`${file}: ${issues.numErrors} errors, ${issues.numWarnings} warnings`);
  const serious = issues.messages.filter((m) => m.severity <= 1).sort((a, b) => a.severity - b.severity);
  for (const m of serious.slice(0, 10)) {
    console.log(`  ${m.severity === 0 ? 'error' : 'warning'} ${m.code} ${m.pointer ?? `byte ${m.offset}`}: ${m.message}`);
  }
  return issues.numErrors === 0;
}

async function dump([file], { clip, blend, node, fps, output }) {
  if (output === undefined) throw new Error('dump needs -o OUT.pc2');
  const play = player(await load(file), clip, node, blend);
  const frames = frameCount(play.duration, fps);
  const vertices = play.nodes.reduce((sum, n) => sum + n.count, 0);

  const header = Buffer.alloc(32);
  header.write('POINTCACHE2');
  header.writeInt32LE(1, 12); // version
  header.writeInt32LE(vertices, 16);
  header.writeFloatLE(0, 20); // start frame
  header.writeFloatLE(1, 24); // frames per sample
  header.writeInt32LE(frames, 28);

  const fd = fs.openSync(output, 'w');
  fs.writeFileSync(fd, header);
  for (let k = 0; k < frames; k++) {
    play.seek(k / fps);
    for (const n of play.nodes) fs.writeFileSync(fd, Float32Array.from(worldPositions(n)));
  }
  fs.closeSync(fd);

  const nodes = play.nodes.map((n) => ({ name: n.name, vertices: n.count }));
  console.log(JSON.stringify({ clip: play.clip, duration: play.duration, fps, frames, vertices, nodes }, null, 2));
  return true;
}

async function bounds([file], { clip, fps }) {
  const play = player(await load(file), clip);
  const v = new Vector3();
  let outside = 0;
  for (let k = 0; k < frameCount(play.duration, fps); k++) {
    play.seek(k / fps);
    for (const mesh of play.nodes.flatMap((n) => n.meshes).filter((m) => !m.isSkinnedMesh)) {
      const { boundingBox, attributes } = mesh.geometry;
      const slack = 1e-5 * boundingBox.min.distanceTo(boundingBox.max);
      for (let i = 0; i < attributes.position.count; i++) {
        if (boundingBox.distanceToPoint(mesh.getVertexPosition(i, v)) > slack) outside++;
      }
    }
  }
  console.log(`${file}: ${outside} positions are outside their boxes`);
  return outside === 0;
}

async function compare(files, { clip, node, fps, tolerance, normals }) {
  const models = await Promise.all(files.map(load));
  // Without --clip, a bake holding one clip is played against the source clip of that name.
  const soleNames = models.filter((m) => m.animations.length === 1).map((m) => m.animations[0].name);
  const wanted = clip ?? soleNames.find((name) => models.every((m) => hasClip(m, name)));
  const known = models.some((m) => hasClip(m, wanted));
  const [a, b] = models.map((m) => player(m, known && m.animations.length === 1 ? undefined : wanted, node));

  const onlyInA = [];
  const unmatched = [...b.nodes];
  const pairs = [];
  for (const nodeA of a.nodes) {
    const at = unmatched.findIndex((n) => n.name === nodeA.name);
    if (at < 0) onlyInA.push(nodeA.name);
    else pairs.push({ nodeA, nodeB: unmatched.splice(at, 1)[0], distances: new Distances() });
  }
  const onlyInB = unmatched.map((n) => n.name);

  const overall = new Distances();
  let normalDegrees = normals === undefined ? undefined : 0;
  const frames = frameCount(Math.max(a.duration, b.duration), fps);
  for (let k = 0; k < frames; k++) {
    a.seek(k / fps);
    b.seek(k / fps);
    for (const { nodeA, nodeB, distances } of pairs) {
      if (normals !== undefined) normalDegrees = Math.max(normalDegrees, largestAngle(nodeA, nodeB));
      const [p, q] = [worldPositions(nodeA), worldPositions(nodeB)];
      const add = (d2) => { distances.add(d2, k); overall.add(d2, k); };
      if (p.length === q.length) {
        for (let i = 0; i < p.length; i += 3) add(squaredDistance(p, i, q, i));
      } else {
        eachNearest(p, q, add);
        eachNearest(q, p, add);
      }
    }
  }

  const total = overall.summary();
  const failures = [
    total.max > tolerance && 'largest distance is past the tolerance',
    normals !== undefined && !(normalDegrees <= Number(normals)) && 'normals differ by more than allowed',
    total.nonFinite > 0 && 'some positions are not finite',
    onlyInA.length + onlyInB.length > 0 && 'some mesh nodes are in one file only (use --node to compare one)',
  ].filter(Boolean);
  console.log(JSON.stringify({
    pass: failures.length === 0,
    failures,
    tolerance,
    fps,
    frames,
    clips: [a.clip, b.clip],
    durations: [a.duration, b.duration],
    overall: total,
    normalDegrees,
    nodes: pairs.map(({ nodeA, nodeB, distances }) => ({
      name: nodeA.name,
      vertices: [nodeA.count, nodeB.count],
      method: nodeA.count === nodeB.count ? 'by index' : 'two-sided nearest vertex (counts differ)',
      ...distances.summary(),
    })),
    onlyInA,
    onlyInB,
  }, null, 2));
  return failures.length === 0;
}

async function main() {
  const { values, positionals: [name, ...files] } = parseArgs({
    allowPositionals: true,
    options: {
      clip: { type: 'string' },
      blend: { type: 'string' },
      node: { type: 'string' },
      fps: { type: 'string', default: '30' },
      tolerance: { type: 'string', default: '0.0001' },
      normals: { type: 'string' },
      output: { type: 'string', short: 'o' },
      help: { type: 'boolean', short: 'h' },
    },
  });
  if (values.help) {
    console.log(USAGE);
    return true;
  }
  const [command, fileCount] = new Map([
    ['validate', [validate, 1]], ['dump', [dump, 1]], ['bounds', [bounds, 1]], ['compare', [compare, 2]],
  ]).get(name) ?? [];
  if (!command || files.length !== fileCount) throw new Error(USAGE);
  const [fps, tolerance] = [Number(values.fps), Number(values.tolerance)];
  if (!(fps > 0 && Number.isFinite(fps))) throw new Error('--fps must be a positive number');
  if (!(tolerance >= 0)) throw new Error('--tolerance must be zero or more');
  return command(files, { ...values, fps, tolerance });
}

// Stays 2 unless a command runs to its end.
process.exitCode = 2;
main().then(
  (pass) => { process.exitCode = pass ? 0 : 1; },
  (error) => console.error(`play.mjs: ${error.message ?? error}`),
);
