// What the panels call each key of the spec. The values, defaults and ranges come from the program.

export interface Label {
  key: string;
  label: string;
  unit?: string;
  help: string;
  /** For a key that takes one of some words. */
  choices?: string[];
  /** What is typed for it is text, even if it looks like a number. */
  isText?: boolean;
}

const LIMITS: Label[] = [
  {
    key: 'max_distance',
    label: 'Max distance',
    unit: 'm',
    help: 'How far a vertex may leave the skinned mesh. 0 pins it.',
  },
  {
    key: 'max_distance_bias',
    label: 'Distance bias',
    help: '−1 allows motion only along the normal, and 1 only across it.',
  },
  {
    key: 'collision_sphere_radius',
    label: 'Sphere radius',
    unit: 'm',
    help: 'Of the collision sphere behind the vertex. 0 turns it off.',
  },
  {
    key: 'collision_sphere_distance',
    label: 'Sphere distance',
    unit: 'm',
    help: 'How far the vertex may sink under the skinned mesh.',
  },
];

const MATERIAL: Label[] = [
  {
    key: 'stretching_stiffness',
    label: 'Stretch stiffness',
    help: 'Up to 1. Lower is more elastic.',
  },
  {
    key: 'bending_stiffness',
    label: 'Bend stiffness',
    help: '0 is limp, and 1 is leather. A coarse mesh may need up to 10.',
  },
  {
    key: 'damping',
    label: 'Damping',
    help: 'The share of its speed that the cloth loses in 0.1 s.',
  },
  { key: 'follow', label: 'Follow', help: 'A pull towards the skinned shape, from 0 to 1.' },
];

export const COEFFICIENTS: Label[] = [
  ...LIMITS,
  { key: 'region', label: 'Region', help: '0 is not cloth, and 1 is cloth in full.' },
  ...MATERIAL,
];

export const CLOTH_SETTINGS: [string, Label[]][] = [
  ['Cloth', [{ key: 'name', label: 'Name', help: 'For messages, and for --set.', isText: true }]],
  [
    'Fabric',
    [
      {
        key: 'fabric',
        label: 'Preset',
        help: 'Sets the bend stiffness, the damping and the density.',
        choices: ['cotton', 'silk', 'denim', 'leather'],
      },
      ...MATERIAL,
      {
        key: 'density',
        label: 'Density',
        unit: 'kg/m²',
        help: 'Heavier cloth folds more, and feels the wind less.',
      },
      {
        key: 'tethers',
        label: 'Tethers',
        help: 'The cloth never hangs lower than it was modelled.',
      },
      {
        key: 'quality',
        label: 'Quality',
        help: 'A draft bakes faster, and stretches more.',
        choices: ['draft', 'normal', 'high'],
      },
    ],
  ],
  ['Limits', LIMITS],
  [
    'Contact',
    [
      {
        key: 'collide',
        label: 'Collide with',
        help: 'Capsules that are fitted to the body, or its own triangles.',
        choices: ['none', 'capsules', 'body'],
      },
      {
        key: 'self_collision',
        label: 'Self-collision',
        help: 'The cloth’s own triangles keep apart.',
      },
      { key: 'scenery', label: 'Scenery', help: 'It also meets the meshes that no bone carries.' },
      { key: 'floor', label: 'Floor', unit: 'm', help: 'A height, auto, or false for none.' },
      {
        key: 'thickness',
        label: 'Thickness',
        unit: 'm',
        help: 'How far the cloth keeps from colliders.',
      },
      { key: 'friction', label: 'Friction', help: 'On colliders, on other cloth and on itself.' },
    ],
  ],
  [
    'Motion',
    [
      { key: 'use_gravity', label: 'Gravity', help: 'Whether the cloth has weight.' },
      {
        key: 'external_acceleration',
        label: 'Acceleration',
        unit: 'm/s²',
        help: 'A steady push along x, y and z.',
      },
      {
        key: 'random_acceleration',
        label: 'Random acceleration',
        unit: 'm/s²',
        help: 'The size of a smooth noise along x, y and z.',
      },
      {
        key: 'world_velocity_scale',
        label: 'World velocity scale',
        help: 'How much the air drags as the character travels.',
      },
      {
        key: 'world_acceleration_scale',
        label: 'World acceleration scale',
        help: 'How much the cloth lags as the character speeds up.',
      },
      {
        key: 'travel',
        label: 'Travel',
        unit: 'm/s',
        help: 'How fast a clip that stays in place is meant to move.',
      },
    ],
  ],
];

export const WIND_SETTINGS: Label[] = [
  {
    key: 'velocity',
    label: 'Wind velocity',
    unit: 'm/s',
    help: 'Along x, y and z. It blows on every cloth.',
  },
  { key: 'gusts', label: 'Gusts', help: 'How much the wind varies, as a share of its speed.' },
  { key: 'drag', label: 'Drag', help: 'How hard the wind pushes the cloth along.' },
  { key: 'lift', label: 'Lift', help: 'How hard it pushes across its own direction.' },
];

/** Returns a message of the program with the panels' names in place of the spec's keys. */
export function inPanelWords(message: string): string {
  const labels = CLOTH_SETTINGS.flatMap(([, list]) => list);
  return message.replace(/\b(?:[a-z]+_\w+|collide|follow)\b/g, (key) => {
    const found = labels.find((each) => each.key === key);
    return found ? `“${found.label}”` : key;
  });
}
