// The character's own materials, and the one that tints a mesh by its values.
import * as THREE from 'three';
import type { Look, Looks, Surface } from '../types';

/** The tint runs through these colours, from the lowest value to the highest. */
export const TINT_COLOURS = ['#2fa84f', '#f2dc3a', '#2f6fe4'];
const UNTINTED = '#8a8d94';

/** Returns new materials for a mesh's primitives. */
export type Materials = (surface: Surface) => THREE.MeshLambertMaterial[];

// The offset keeps the points and lines that lie on a surface in front of it.
const SURFACE = {
  side: THREE.DoubleSide,
  polygonOffset: true,
  polygonOffsetFactor: 2,
  polygonOffsetUnits: 4,
};

function textureOf(look: Look, image: ImageBitmap): THREE.Texture {
  const texture = new THREE.Texture(image);
  texture.colorSpace = THREE.SRGBColorSpace;
  texture.wrapS = texture.wrapT = THREE.RepeatWrapping;
  texture.flipY = false;
  texture.channel = look.uvSet;
  texture.repeat.set(...look.uvScale);
  texture.offset.set(...look.uvOffset);
  texture.needsUpdate = true;
  return texture;
}

export async function loadMaterials({ materials, images }: Looks): Promise<Materials> {
  const decode = (file: BlobPart): Promise<ImageBitmap | null> =>
    createImageBitmap(new Blob([file]), { premultiplyAlpha: 'none' }).catch(() => null);
  const bitmaps = await Promise.all(images.map(decode));
  const textures = new Map<string, THREE.Texture>();
  const mapOf = (look: Look): THREE.Texture | null => {
    const image = look.image === null ? null : bitmaps[look.image];
    const key = JSON.stringify([look.image, look.uvSet, look.uvScale, look.uvOffset]);
    if (image && !textures.has(key)) textures.set(key, textureOf(look, image));
    return textures.get(key) ?? null;
  };
  return (surface) =>
    surface.primitives.map(({ hasColours }, i) => {
      const look = materials[surface.mesh][i];
      return new THREE.MeshLambertMaterial({
        ...SURFACE,
        color: new THREE.Color(...look.colour),
        map: mapOf(look),
        alphaTest: look.hasHoles ? 0.5 : 0,
        vertexColors: hasColours,
      });
    });
}

/** Returns a material that tints by the third UV set. u is the value, and v is 0 where there is none. */
export function tintMaterial(): THREE.MeshLambertMaterial {
  const context = new OffscreenCanvas(256, 2).getContext('2d')!;
  const ramp = context.createLinearGradient(0, 0, 256, 0);
  TINT_COLOURS.forEach((colour, i) => ramp.addColorStop(i / (TINT_COLOURS.length - 1), colour));
  context.fillStyle = UNTINTED;
  context.fillRect(0, 0, 256, 1);
  context.fillStyle = ramp;
  context.fillRect(0, 1, 256, 1);
  const map = new THREE.CanvasTexture(context.canvas);
  map.colorSpace = THREE.SRGBColorSpace;
  map.flipY = map.generateMipmaps = false;
  map.minFilter = THREE.LinearFilter;
  map.channel = 2;
  return new THREE.MeshLambertMaterial({ ...SURFACE, map });
}
