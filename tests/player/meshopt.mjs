// Usage: meshopt.mjs STRIDE [COLOUR_BITS] < elements > stream
// Encodes elements as an attribute stream of version 1, with meshoptimizer's own encoder. With
// COLOUR_BITS the input is RGBA in floats, and goes through the colour filter first.
import { readFileSync, writeFileSync } from 'node:fs';
import { MeshoptEncoder } from 'meshoptimizer';

const [stride, bits] = process.argv.slice(2).map(Number);
await MeshoptEncoder.ready;
let elements = new Uint8Array(readFileSync(0));
if (bits) {
  const colours = new Float32Array(elements.buffer);
  elements = MeshoptEncoder.encodeFilterColor(colours, colours.length / 4, stride, bits);
}
const count = elements.length / stride;
writeFileSync(1, MeshoptEncoder.encodeVertexBufferLevel(elements, count, stride, 3, 1));
