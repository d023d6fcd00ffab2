// The bind shape's view, with its tools, its legend and what lies under the pointer.
import type { JSX } from 'preact';
import { rangeInUse } from '../model/channels';
import type { Editor, SelectionUnit, Tool } from '../model/editor';
import { useSignal } from '../signal';
import type { PointerTools } from '../tools/pointer';
import type { BindView } from '../view/bind_view';
import { TINT_COLOURS } from '../view/materials';
import { CanvasHolder, Choice, numberText, Toggle } from './controls';
import { COEFFICIENTS } from './labels';

const TOOLS: [Tool, string, string][] = [
  ['select', 'Select', 'Select vertices (S)'],
  ['paint', 'Paint', 'Paint with the brush (B)'],
  ['bones', 'Bones', 'Make a bone mask (K)'],
];

const UNITS: [SelectionUnit, string][] = [
  ['vertex', 'By vertex'],
  ['piece', 'By piece'],
  ['island', 'By UV island'],
  ['material', 'By material'],
  ['mesh', 'By mesh'],
];

function hintFor({ tool, isWireframe }: Editor): string {
  if (tool === 'paint') return 'Drag to paint, with Shift to smooth. Right-drag turns the view.';
  if (tool === 'bones') return 'Click a bone to add it or take it out. Dragging turns the view.';
  const depth = isWireframe
    ? 'The far side is selected too.'
    : 'Wireframe selects the far side too.';
  return `Click or drag; Shift adds, Ctrl removes. ${depth} Right-drag turns, and the wheel zooms.`;
}

interface EditViewProps {
  editor: Editor;
  view: BindView;
  tools: PointerTools;
}

function ViewOverlay({ editor, view, tools }: EditViewProps): JSX.Element {
  useSignal(tools.changed);
  const { hover, hoveredBone, rectangle } = tools;
  const channel = editor.tintedChannel();
  const [low, high] = rangeInUse(channel);
  const id = channel?.id;
  const coefficient = COEFFICIENTS.find(
    (each) => id && 'coefficient' in id && each.key === id.coefficient,
  );
  const value = hover && channel?.values.get(hover.mesh.surface.node)?.[hover.vertex];
  const withUnit = (number: number): string => `${numberText(number)} ${coefficient?.unit ?? ''}`;
  return (
    <>
      <p class="caption">
        {hoveredBone ?? hover?.mesh.surface.name ?? 'Bind shape'}
        {typeof value === 'number' && !Number.isNaN(value) && `: ${withUnit(value)}`}
      </p>
      {view.limits.visible && (
        <p class="caption second">It may move within the white lines, and not into the red.</p>
      )}
      {id && (
        <div class="legend" role="group" aria-label="Legend">
          <span>{'map' in id ? id.map : coefficient?.label}</span>
          <div style={{ background: `linear-gradient(to right, ${TINT_COLOURS.join()})` }} />
          <span>{withUnit(low)}</span>
          <span>{withUnit(high)}</span>
        </div>
      )}
      {rectangle && (
        <div
          class="rectangle"
          style={{
            left: rectangle.min.x,
            top: rectangle.min.y,
            width: rectangle.max.x - rectangle.min.x,
            height: rectangle.max.y - rectangle.min.y,
          }}
        />
      )}
    </>
  );
}

export function EditView({ editor, view, tools }: EditViewProps): JSX.Element {
  return (
    <section class="view" aria-label="The bind shape">
      <div class="bar">
        <div class="segments" role="group" aria-label="Tool">
          {TOOLS.map(([tool, text, title]) => (
            <Toggle
              key={tool}
              isOn={editor.tool === tool}
              onToggle={() => editor.chooseTool(tool)}
              title={title}
            >
              {text}
            </Toggle>
          ))}
        </div>
        {editor.tool === 'select' && (
          <Choice
            label="Select by"
            value={editor.unit}
            options={UNITS}
            onChoose={(unit) => editor.set({ unit })}
          />
        )}
        <span class="spacer" />
        <Toggle
          isOn={editor.isWireframe}
          onToggle={(isWireframe) => editor.set({ isWireframe })}
          title="Wireframe (W)"
        >
          Wireframe
        </Toggle>
        <button title="Fit the view to the selection, or to all (F)" onClick={() => view.fit()}>
          Fit
        </button>
      </div>
      <CanvasHolder canvas={view.viewport.canvas}>
        <ViewOverlay editor={editor} view={view} tools={tools} />
      </CanvasHolder>
      <p class="bar help">{hintFor(editor)}</p>
    </section>
  );
}
