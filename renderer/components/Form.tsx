import { ChevronDown, Plus, Search, X } from 'lucide-react';
import { type ComponentProps, type ReactNode, useId, useRef, useState } from 'react';
import { useCommands } from '../stores/commands.ts';
import { Button, IconButton } from './Button.tsx';
import { Keys } from './Keys.tsx';
import { focusList } from './VirtualList.tsx';

interface TextFieldProps {
  label: string;
  value: string;
  onChange: (value: string) => void;
  required?: boolean;
  placeholder?: string;
  /** Enter submits the form instead of starting a line. */
  singleLine?: boolean;
  maxLength?: number;
}

export function TextField({
  label,
  value,
  onChange,
  required,
  placeholder,
  singleLine,
  maxLength,
}: TextFieldProps): ReactNode {
  const id = useId();
  const Control = singleLine ? 'input' : 'textarea';
  return (
    <div className="field">
      <div>
        <label htmlFor={id}>{label}</label> {!required && <span className="muted small">optional</span>}
      </div>
      <Control
        id={id}
        className="input"
        dir="auto"
        value={value}
        required={required}
        maxLength={maxLength}
        placeholder={placeholder}
        onChange={(event) => onChange(event.target.value)}
      />
    </div>
  );
}

export function CheckField({
  label,
  checked,
  onChange,
}: {
  label: string;
  checked: boolean;
  onChange: (checked: boolean) => void;
}): ReactNode {
  return (
    <label className="row">
      <input type="checkbox" checked={checked} onChange={(event) => onChange(event.target.checked)} />
      {label}
    </label>
  );
}

interface NumberFieldProps extends Pick<ComponentProps<'input'>, 'min' | 'max' | 'step' | 'disabled'> {
  label: string;
  unit: string;
  initial: number;
  /** Hears only of valid numbers. With any other, the browser holds the form back and says why. */
  onChange: (value: number) => void;
}

export function NumberField({ label, unit, initial, onChange, ...limits }: NumberFieldProps): ReactNode {
  return (
    <label className="row number-field">
      <span className="grow">{label}</span>
      <input
        type="number"
        className="input"
        required
        defaultValue={initial}
        onChange={({ target }) => target.validity.valid && onChange(target.valueAsNumber)}
        {...limits}
      />
      <span className="muted">{unit}</span>
    </label>
  );
}

interface ListFieldProps {
  label: string;
  /** What one item is called, in lower case. */
  noun: string;
  items: string[];
  onChange: (items: string[]) => void;
}

export function ListField({ label, noun, items, onChange }: ListFieldProps): ReactNode {
  const [added, setAdded] = useState(false);
  const addButton = useRef<HTMLButtonElement>(null);
  return (
    <fieldset className="field">
      <legend>{label}</legend>
      {items.map((item, index) => (
        <div key={index} className="list-field-item">
          <span className="diff-number">{index + 1}</span>
          <textarea
            className="input"
            dir="auto"
            aria-label={`${noun.charAt(0).toUpperCase()}${noun.slice(1)} ${index + 1}`}
            // biome-ignore lint/a11y/noAutofocus: the person has just asked for this field
            autoFocus={added}
            value={item}
            onChange={(event) => onChange(items.with(index, event.target.value))}
          />
          <IconButton
            label={`Remove ${noun} ${index + 1}`}
            icon={X}
            onClick={() => {
              onChange(items.toSpliced(index, 1));
              addButton.current?.focus();
            }}
          />
        </div>
      ))}
      <div>
        <Button
          ref={addButton}
          variant="quiet"
          icon={Plus}
          onClick={() => {
            setAdded(true);
            onChange([...items, '']);
          }}
        >
          Add {noun}
        </Button>
      </div>
    </fieldset>
  );
}

interface SelectProps {
  label: string;
  value: string;
  options: { value: string; label: string }[];
  onChange: (value: string) => void;
}

export function Select({ label, value, options, onChange }: SelectProps): ReactNode {
  return (
    <span className="select">
      <select aria-label={label} value={value} onChange={(event) => onChange(event.target.value)}>
        {options.map((option) => (
          <option key={option.value} value={option.value}>
            {option.label}
          </option>
        ))}
      </select>
      <ChevronDown />
    </span>
  );
}

export function SearchField({
  label,
  value,
  onChange,
}: Pick<TextFieldProps, 'label' | 'value' | 'onChange'>): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  useCommands([{ label, keys: '/', hideInPalette: true, run: () => input.current?.select() }]);
  return (
    <div className="search-field">
      <Search />
      <input
        ref={input}
        type="search"
        aria-label={label}
        placeholder={label}
        value={value}
        onChange={(event) => onChange(event.target.value)}
        onKeyDown={(event) => {
          if (['ArrowDown', 'Enter', 'Escape'].includes(event.key)) focusList();
        }}
      />
      {!value && <Keys keys="/" />}
    </div>
  );
}
