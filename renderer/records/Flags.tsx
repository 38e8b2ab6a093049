import { Flag as FlagIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Flag } from '../../main/features/records/index.ts';
import { Button } from '../components/Button.tsx';
import { WordDiff } from '../components/Diff.tsx';
import { Notice } from '../components/Notice.tsx';
import { Text } from '../components/Text.tsx';
import { unwrap } from '../text/excerpt.ts';
import { openDocument, openRecord } from './links.ts';

function Cause({ flag: { cause, now } }: { flag: Flag }): ReactNode {
  if (!cause) return null;
  if (cause.type === 'record') return <Button onClick={() => openRecord(cause.id)}>Open</Button>;
  return <Button onClick={() => openDocument(cause.id, { quote: now })}>Open document</Button>;
}

function Wordings({ flag }: { flag: Flag }): ReactNode {
  // Requirements come one to a line, whereas a passage's line breaks are mostly wrapping.
  const [was, now] = [flag.was, flag.now].map((text) =>
    text && flag.reason !== 'requirements_changed' ? unwrap(text) : text,
  );
  if (was === undefined) return null;
  return (
    <div className="wordings">
      <figure>
        <figcaption>Old wording</figcaption>
        <p className="prose" dir="auto">
          {was === '' && <span className="muted">None</span>}
          {now === undefined ? <Text>{was}</Text> : <WordDiff before={was} after={now} side="before" />}
        </p>
      </figure>
      <figure>
        <figcaption>New wording</figcaption>
        {now === undefined ? (
          <p className="prose muted">This passage is no longer there.</p>
        ) : (
          <p className="prose" dir="auto">
            <WordDiff before={was} after={now} side="after" />
          </p>
        )}
      </figure>
    </div>
  );
}

export function Flags({ flags }: { flags: Flag[] }): ReactNode {
  if (flags.length === 0) return null;
  return (
    <section className="stack" aria-label="Why it needs another look">
      {flags.map((flag) => (
        <div key={flag.key} className="card flag">
          <Notice tone="warn" icon={FlagIcon} action={<Cause flag={flag} />}>
            <Text>{flag.message}</Text>
          </Notice>
          <Wordings flag={flag} />
        </div>
      ))}
    </section>
  );
}
