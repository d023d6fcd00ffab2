// The small controls that the panels are made of.
import type { ComponentChildren, JSX } from 'preact';
import { useId, useRef, useState } from 'preact/hooks';

/** Returns a number as a spec would have it, with at most four digits. */
export function numberText(value: number): string {
  if (Number.isNaN(value)) return '';
  return Number.isFinite(value) ? String(Number(value.toPrecision(4))) : 'inf';
}

/** Returns `text` with a plain point and minus sign, if it is a number that has a comma or a dash. */
export function inPlainDigits(text: string): string {
  return text
    .trim()
    .replace(/^−(?=[\d.,])/, '-')
    .replace(/^(-?\d*),(\d+)$/, '$1.$2');
}

/** Reads a typed number. Throws unless it is within the range. */
export function typedNumber(
  text: string,
  [low, high]: Iterable<number> = [-Infinity, Infinity],
): number {
  const plain = inPlainDigits(text);
  const value = /^(inf|∞)/i.test(plain) ? Infinity : Number(plain || NaN);
  if (value >= low && value <= high) return value;
  if (low === -Infinity) throw new Error('Enter a number.');
  throw new Error(
    high === Infinity ? `Enter a number from ${low} up.` : `Enter a number from ${low} to ${high}.`,
  );
}

interface FieldProps {
  label: string;
  value: string;
  /** What it throws or rejects with is shown beside the field. */
  onEnter: (text: string) => unknown;
  id?: string;
  placeholder?: string;
  disabled?: boolean;
}

/** A text field that takes effect on Enter or when it is left. It keeps a refused text for mending. */
export function Field({ label, value, onEnter, ...rest }: FieldProps): JSX.Element {
  const [typed, setTyped] = useState<string | null>(null);
  const [refusal, setRefusal] = useState<string | null>(null);
  const isDue = useRef(false);
  const refusalId = useId();
  const reset = (): void => {
    isDue.current = false;
    setTyped(null);
    setRefusal(null);
  };
  const enter = async (text: string): Promise<void> => {
    isDue.current = false;
    try {
      await onEnter(text);
      if (!isDue.current) reset();
    } catch (error) {
      // The program's messages start with a line of the spec, which the user is not looking at.
      setRefusal((error as Error).message.replace(/^.*?:\d+: (\S+: )?/, ''));
    }
  };
  return (
    <>
      <input
        type="text"
        spellcheck={false}
        autocomplete="off"
        aria-label={label}
        aria-invalid={refusal !== null}
        aria-describedby={refusal === null ? undefined : refusalId}
        data-is-edited={typed === null ? undefined : 'yes'}
        value={typed ?? value}
        onFocus={(event) => event.currentTarget.select()}
        onInput={(event) => {
          isDue.current = true;
          setTyped(event.currentTarget.value);
        }}
        onBlur={(event) => isDue.current && void enter(event.currentTarget.value)}
        onKeyDown={(event) => {
          if (event.key === 'Enter') void enter(event.currentTarget.value);
          if (event.key === 'Escape') reset();
        }}
        {...rest}
      />
      {refusal !== null && (
        <p class="refusal" id={refusalId} role="alert">
          {refusal}
        </p>
      )}
    </>
  );
}

interface ToggleProps {
  isOn: boolean;
  onToggle: (isOn: boolean) => void;
  title?: string;
  children: ComponentChildren;
}

export function Toggle({ isOn, onToggle, title, children }: ToggleProps): JSX.Element {
  return (
    <button aria-pressed={isOn} title={title} onClick={() => onToggle(!isOn)}>
      {children}
    </button>
  );
}

const ICONS = {
  eye: 'M1 8s2.6-4.6 7-4.6S15 8 15 8s-2.6 4.6-7 4.6S1 8 1 8ZM8 6a2 2 0 1 0 0 4 2 2 0 0 0 0-4Z',
  brush: 'M14 2 7 8.2l1.3 1.3L14 2ZM6.2 9.2C4 9.2 4.4 12 2 13c3 1.4 5.6-.2 5.4-2.6Z',
  cross: 'M4 4l8 8M12 4l-8 8',
  play: 'M5 3v10l8-5Z',
  pause: 'M5.5 3v10M10.5 3v10',
};

interface IconButtonProps {
  icon: keyof typeof ICONS;
  label: string;
  isOn?: boolean;
  onClick: () => void;
}

export function IconButton({ icon, label, isOn, onClick }: IconButtonProps): JSX.Element {
  return (
    <button class="icon" aria-label={label} title={label} aria-pressed={isOn} onClick={onClick}>
      <svg viewBox="0 0 16 16" aria-hidden="true">
        <path d={ICONS[icon]} />
      </svg>
    </button>
  );
}

interface ChoiceProps<Key extends string> {
  label: string;
  value: Key;
  /** Each is a value and its text. */
  options: (readonly [Key, string])[];
  onChoose: (value: Key) => void;
  id?: string;
}

export function Choice<Key extends string>({
  label,
  value,
  options,
  onChoose,
  id,
}: ChoiceProps<Key>): JSX.Element {
  return (
    <select
      id={id}
      aria-label={label}
      value={value}
      onChange={(event) => onChoose(event.currentTarget.value as Key)}
    >
      {options.map(([key, text]) => (
        <option key={key} value={key}>
          {text}
        </option>
      ))}
    </select>
  );
}

/** A labelled row with a line of help. `children` gets the id that its control must have. */
export function Row({
  label,
  unit,
  help,
  children,
}: {
  label: string;
  unit?: string;
  help?: string;
  children: (id: string) => ComponentChildren;
}): JSX.Element {
  const id = useId();
  return (
    <div class="row">
      <label for={id}>
        {label} {unit && <span class="unit">{unit}</span>}
      </label>
      {children(id)}
      {help && <p class="help">{help}</p>}
    </div>
  );
}

/** Holds a canvas that lives outside the components. */
export function CanvasHolder({
  canvas,
  children,
}: {
  canvas: HTMLCanvasElement;
  children?: ComponentChildren;
}): JSX.Element {
  return (
    <div class="stage">
      <div
        ref={(holder) => void (holder && canvas.parentElement !== holder && holder.append(canvas))}
      />
      {children}
    </div>
  );
}
