import { Plus, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { NoteDetail, NoteProperty, VaultListing } from '../../../../main/features/vault/index.ts';
import { IconButton } from '../../../components/Button.tsx';
import { FormDialog } from '../../../components/Dialog.tsx';
import { CheckField, TextField } from '../../../components/Form.tsx';
import { Section } from '../../../components/Layout.tsx';
import { Text } from '../../../components/Text.tsx';
import { openDialog } from '../../../stores/overlay.ts';
import { changeProperty } from '../actions.ts';
import { followLink, openTag } from './links.tsx';

const LISTS = ['tags', 'aliases', 'cssclasses'];
const LINK = /^\[\[([^\]|#]+)(?:#([^\]|]*))?(?:\|([^\]]*))?\]\]$/;

interface Shown {
  note: NoteDetail;
  listing: VaultListing;
  writable: boolean;
}

function AddDialog({ note }: { note: NoteDetail }): ReactNode {
  const [typed, setTyped] = useState('');
  const [value, setValue] = useState('');
  const [wantsList, setWantsList] = useState(false);
  const name = typed.trim();
  const isList = wantsList || LISTS.includes(name.toLowerCase());
  function add(): Promise<void> {
    if (name === '') throw new Error('Give the property a name.');
    if (note.properties.some((property) => property.name === name))
      throw new Error('The note has that property already.');
    const items = value.split(',').map((item) => item.trim());
    return changeProperty(note, name, isList ? items.filter(Boolean) : value.trim());
  }
  return (
    <FormDialog title="Add a property" submitLabel="Add property" onSubmit={add}>
      <TextField
        label="Name"
        placeholder="Such as tags, type or due"
        value={typed}
        onChange={setTyped}
        required
        singleLine
        maxLength={200}
      />
      <TextField label="Value" value={value} onChange={setValue} singleLine />
      <CheckField
        label="It is a list, with commas between the items"
        checked={isList}
        onChange={setWantsList}
      />
    </FormDialog>
  );
}

/** Saves on Enter, or on leaving it. Escape takes the typing back. */
function ValueField({
  label,
  value,
  placeholder,
  readOnly,
  onSave,
}: {
  label: string;
  value: string;
  placeholder: string;
  readOnly: boolean;
  onSave: (value: string) => Promise<void>;
}): ReactNode {
  const [typed, setTyped] = useState<string>();
  async function save(): Promise<void> {
    if (typed === undefined) return;
    if (typed.trim() !== value) await onSave(typed.trim());
    setTyped((latest) => (latest === typed ? undefined : latest));
  }
  return (
    <textarea
      className="property-input"
      aria-label={label}
      dir="auto"
      placeholder={placeholder}
      readOnly={readOnly}
      value={typed ?? value}
      onChange={(event) => setTyped(event.target.value)}
      onBlur={save}
      onKeyDown={(event) => {
        if (event.nativeEvent.isComposing) return;
        if (event.key === 'Escape') setTyped(undefined);
        if (event.key !== 'Enter' || event.shiftKey) return;
        event.preventDefault();
        // Leaving is what saves, so that Enter and a click elsewhere cannot both do it.
        event.currentTarget.blur();
        event.currentTarget.focus();
      }}
    />
  );
}

/** What clicking an item does, where it is a link or a tag. */
function leadOf(
  name: string,
  item: string,
  { note, listing }: Shown,
): { label: string; open: () => void } | undefined {
  if (name.toLowerCase() === 'tags') return { label: item, open: () => openTag(item) };
  const [, target, subpath, label] = LINK.exec(item) ?? [];
  const link = note.links.find((each) => each.target === target?.trim());
  return link && { label: label || link.target, open: () => followLink({ ...link, subpath }, note, listing) };
}

function Value({ property: { name, value }, ...shown }: Shown & { property: NoteProperty }): ReactNode {
  const { note, writable } = shown;
  const save = (next: NoteProperty['value']): Promise<void> => changeProperty(note, name, next);
  if (value === undefined)
    return <span className="muted">Has parts of its own; change it in the editor.</span>;
  if (value === 'true' || value === 'false')
    return (
      <input
        type="checkbox"
        aria-label={name}
        disabled={!writable}
        checked={value === 'true'}
        onChange={({ target }) => save(String(target.checked))}
      />
    );
  if (typeof value === 'string' && !(value === '' && LISTS.includes(name.toLowerCase()))) {
    const lead = LINK.test(value) ? leadOf(name, value, shown) : undefined;
    return (
      <>
        <ValueField label={name} value={value} placeholder="Empty" readOnly={!writable} onSave={save} />
        {lead && (
          <button type="button" className="link small" aria-label={`Open ${lead.label}`} onClick={lead.open}>
            Open
          </button>
        )}
      </>
    );
  }
  const items = Array.isArray(value) ? value : [];
  return (
    <>
      {items.map((item, index) => {
        const lead = leadOf(name, item, shown);
        return (
          <span key={index} className="property-item">
            {lead ? (
              <button type="button" className="link truncate" onClick={lead.open}>
                <Text>{lead.label}</Text>
              </button>
            ) : (
              <span className="truncate">
                <Text>{item}</Text>
              </span>
            )}
            {writable && (
              <IconButton
                label={`Remove ${item} from ${name}`}
                icon={X}
                onClick={() => save(items.toSpliced(index, 1))}
              />
            )}
          </span>
        );
      })}
      {writable && (
        <ValueField
          label={`Add to ${name}`}
          value=""
          placeholder="Add…"
          readOnly={false}
          onSave={(item) => save([...items, item])}
        />
      )}
    </>
  );
}

export function Properties(shown: Shown): ReactNode {
  const { note } = shown;
  const writable = shown.writable && !note.warning;
  return (
    <Section
      title="Properties"
      aside={
        writable && (
          <IconButton
            label="Add a property"
            icon={Plus}
            onClick={() => openDialog(<AddDialog note={note} />)}
          />
        )
      }
    >
      {note.properties.length === 0 ? (
        <p className="muted">
          {note.warning ? 'They cannot be read.' : 'None yet. Add tags, a date or anything else.'}
        </p>
      ) : (
        <dl className="properties">
          {note.properties.map((property) => (
            <div key={property.name}>
              <dt className="row">
                <span className="grow truncate">
                  <Text>{property.name}</Text>
                </span>
                {writable && property.value !== undefined && (
                  <IconButton
                    label={`Remove ${property.name}`}
                    icon={X}
                    onClick={() => changeProperty(note, property.name, undefined)}
                  />
                )}
              </dt>
              <dd>
                <Value {...shown} writable={writable} property={property} />
              </dd>
            </div>
          ))}
        </dl>
      )}
    </Section>
  );
}
