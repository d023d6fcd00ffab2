// Keeps unsaved work in the browser, so that it outlasts a reload and the program itself.
import { del, set, values } from 'idb-keyval';
import type { Draft, Edit } from '../types';

export interface UnsavedWork {
  spec: string;
  characterRevision: string;
  /** The revision of the files on disk that the draft was made from. */
  revision: string;
  draft: Draft;
  /** An edit of the draft that the program had not answered yet. */
  edit?: Edit;
}

/** An array that views part of a packet would be stored with the whole packet. */
function detached(layers: Draft['layers']): Draft['layers'] {
  return layers.map((each) =>
    each.values.byteOffset === 0 ? each : { ...each, values: each.values.slice() },
  );
}

export function keepWork(work: UnsavedWork): Promise<void> {
  const draft = { ...work.draft, layers: detached(work.draft.layers) };
  const edit = work.edit && {
    ...work.edit,
    layers: work.edit.layers && detached(work.edit.layers),
  };
  return set(work.spec, { ...work, draft, edit });
}

export function dropWork(spec: string): Promise<void> {
  return del(spec);
}

export async function allWork(): Promise<UnsavedWork[]> {
  try {
    return await values<UnsavedWork>();
  } catch {
    return []; // The browser allows no storage. `keepWork` then fails too, and the user is told.
  }
}
