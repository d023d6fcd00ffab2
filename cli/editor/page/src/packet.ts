// Reads and writes packets, which io/viewer/packet.h describes.

const ARRAYS = {
  Float32: Float32Array,
  Uint32: Uint32Array,
  Uint16: Uint16Array,
  Uint8: Uint8Array,
  Int8: Int8Array,
};

interface Reference {
  $array: keyof typeof ARRAYS;
  offset: number;
  bytes: number;
}

function isReference(value: unknown): value is Reference {
  return typeof (value as Partial<Reference> | null)?.$array === 'string';
}

export function readPacket<Content>(buffer: ArrayBuffer): Content {
  const [size] = new Uint32Array(buffer, 0, 1);
  const text = new TextDecoder().decode(new Uint8Array(buffer, 4, size));
  return JSON.parse(text, (_, value: unknown) => {
    if (!isReference(value)) return value;
    const Kind = ARRAYS[value.$array];
    return new Kind(buffer, 4 + size + value.offset, value.bytes / Kind.BYTES_PER_ELEMENT);
  }) as Content;
}

export function writePacket(content: object): Blob {
  const arrays: BlobPart[] = [];
  let offset = 0;
  const text = JSON.stringify(content, (_, value: unknown) => {
    if (!(value instanceof Float32Array)) return value;
    const reference: Reference = { $array: 'Float32', offset, bytes: value.byteLength };
    arrays.push(value as Float32Array<ArrayBuffer>);
    offset += value.byteLength;
    return reference;
  });
  const json = new TextEncoder().encode(text);
  return new Blob([Uint32Array.of(json.length), json, ...arrays]);
}
