// The bones of a bone mask, and how far it extends from them.
import type { JSX } from 'preact';
import type { Editor } from '../model/editor';
import { namedBones } from '../model/map_edits';
import { asTable, type NamedMap } from '../types';
import { Choice, Field, IconButton, Row } from './controls';

export function BoneMask({ editor, map }: { editor: Editor; map?: NamedMap }): JSX.Element {
  const bones = namedBones(map) ?? [];
  const written = asTable(map?.written) ?? {};
  const set = (key: string, change: { typed?: string; value?: string }): Promise<unknown> =>
    editor.change({ path: ['maps', editor.spec.shownMap, key], ...change });
  const expansion = (
    key: string,
    label: string,
    placeholder: string,
    help: string,
  ): JSX.Element => (
    <Row label={label} unit="levels" help={help}>
      {(id) => (
        <Field
          id={id}
          label={label}
          value={key in written ? JSON.stringify(written[key]) : ''}
          placeholder={placeholder}
          onEnter={(typed) => set(key, typed.trim() ? { typed } : {})}
        />
      )}
    </Row>
  );
  const profile = typeof written.profile === 'string' ? written.profile : '';
  const profiles = [...new Set(['', profile, ...editor.spec.opening.profiles])];
  const others = editor.character.bones
    .map((each) => each.name)
    .filter((name) => !bones.includes(name));
  return (
    <>
      <p class="help">
        Click a bone in the view to add it. It turns orange, and the further bones in the mask turn
        white.
      </p>
      <ul>
        {bones.map((bone) => (
          <li key={bone}>
            <span class="item">{bone}</span>
            <IconButton
              icon="cross"
              label={`Remove bone ${bone}`}
              onClick={() => editor.toggleBone(bone)}
            />
          </li>
        ))}
      </ul>
      <Row label="Add a bone">
        {(id) => (
          <Choice
            id={id}
            label="Add a bone"
            value=""
            options={['', ...others].map((name) => [name, name])}
            onChoose={(bone) => editor.toggleBone(bone)}
          />
        )}
      </Row>
      {map && (
        <>
          {expansion(
            'expand_leaf',
            'Descendants',
            'all',
            'How far down each bone brings the bones below it.',
          )}
          {expansion(
            'expand_root',
            'Ancestors',
            'none',
            'How far up it brings the bones above it.',
          )}
          <Row label="Profile" help="A model beside this one, to take the skin weights from.">
            {(id) => (
              <Choice
                id={id}
                label="Profile"
                value={profile}
                options={profiles.map((name) => [name, name || 'The character’s own'])}
                onChoose={(value) => editor.attempt(set('profile', value ? { value } : {}))}
              />
            )}
          </Row>
        </>
      )}
    </>
  );
}
