import { ArrowLeft, Check, ChevronRight, File, Folder, Paperclip, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button, IconButton } from '../../components/Button.tsx';
import { Text } from '../../components/Text.tsx';
import { useRead } from '../../data/operations.ts';

const MAX_FILES = 50;
const PAGE = 200;

interface FilesProps {
  files: string[];
  onChange: (files: string[]) => void;
}

function Choices({ files, onChange }: FilesProps): ReactNode {
  const [path, setPath] = useState('');
  const [shown, setShown] = useState(PAGE);
  const { data: entries, error } = useRead('folder_list', { path });
  function toggle(file: string): void {
    onChange(
      files.includes(file) ? files.filter((other) => other !== file) : [...files, file].slice(0, MAX_FILES),
    );
  }
  return (
    <div className="card file-choices">
      {path && (
        <button
          key={path}
          type="button"
          className="row muted"
          // biome-ignore lint/a11y/noAutofocus: the button that led here has gone
          autoFocus
          onClick={() => setPath(path.split('/').slice(0, -1).join('/'))}
        >
          <ArrowLeft />{' '}
          <span className="truncate">
            Back from <Text>{path}</Text>
          </span>
        </button>
      )}
      {entries?.slice(0, shown).map(({ name, path: place, type }) => {
        const isFolder = type === 'folder';
        const Icon = isFolder ? Folder : File;
        return (
          <button
            key={`entry ${place}`}
            type="button"
            className="row"
            aria-pressed={isFolder ? undefined : files.includes(place)}
            onClick={() => (isFolder ? setPath(place) : toggle(place))}
          >
            <Icon className="muted" />
            <span className="grow truncate">
              <Text>{name}</Text>
            </span>
            {isFolder ? (
              <ChevronRight className="muted" />
            ) : (
              files.includes(place) && <Check data-tone="good" />
            )}
          </button>
        );
      })}
      {entries && entries.length > shown && (
        <button type="button" className="muted" onClick={() => setShown(shown + PAGE)}>
          Show more
        </button>
      )}
      {(error || entries?.length === 0) && (
        <p className="muted">{error?.message ?? 'This folder is empty.'}</p>
      )}
    </div>
  );
}

export function FilesField({ files, onChange }: FilesProps): ReactNode {
  const [choosing, setChoosing] = useState(false);
  return (
    <fieldset className="field">
      <legend>Files</legend>
      <div>
        <Button icon={Paperclip} aria-expanded={choosing} onClick={() => setChoosing(!choosing)}>
          {choosing ? 'Hide the folder' : 'Choose from the project’s folder'}
        </Button>
      </div>
      {choosing && <Choices files={files} onChange={onChange} />}
      {files.map((file) => (
        <div key={file} className="row">
          <File className="muted" />
          <span className="grow truncate">
            <Text>{file}</Text>
          </span>
          <IconButton
            label={`Remove ${file}`}
            icon={X}
            onClick={() => onChange(files.filter((other) => other !== file))}
          />
        </div>
      ))}
    </fieldset>
  );
}
