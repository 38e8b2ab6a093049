import { Copy, ScrollText } from 'lucide-react';
import type { ReactNode } from 'react';
import { Actions } from '../../components/Actions.tsx';
import { Select } from '../../components/Form.tsx';
import { Page } from '../../components/Layout.tsx';
import { EmptyState, Loaded } from '../../components/States.tsx';
import { InvisibleWarning, Text } from '../../components/Text.tsx';
import { copyText } from '../../data/copy.ts';
import { useRead } from '../../data/operations.ts';
import { adjust, usePlace } from '../../stores/navigation.ts';
import { plural } from '../../text/format.ts';

const LENGTHS = [500, 1000, 2000, 5000, 10_000, 20_000].map((length) => ({
  value: String(length),
  label: `Up to ${plural(length, 'character')}`,
}));

export function HistoryView(): ReactNode {
  const { maxChars = 2000 } = usePlace('journal');
  const query = useRead('journal_history', { maxChars });
  const text = query.data ?? '';
  const copy = { label: 'Copy', keys: 'c', icon: Copy, run: () => copyText(text, 'Copied the history.') };
  return (
    <>
      <div className="journal-bar">
        <Select
          label="Length"
          value={String(maxChars)}
          options={LENGTHS}
          onChange={(next) => adjust('journal', { maxChars: Number(next) })}
        />
        <span className="grow muted small">{text && `${text.length.toLocaleString()} used`}</span>
        <Actions actions={text ? [copy] : []} />
      </div>
      <Loaded query={query}>
        {() =>
          text ? (
            <Page label="Compressed history">
              <div>
                <h2 className="page-title">The whole journal, in short</h2>
                <p className="muted">
                  To paste into a chat or a message. What matters most is named, and whatever does not fit is
                  counted. A “decision” here is a remark in the journal, not a recorded decision.
                </p>
              </div>
              <InvisibleWarning within={text} />
              <div className="card padded journal-history">
                {text.split('\n').map((line, index) => (
                  <p key={index}>
                    <Text>{line}</Text>
                  </p>
                ))}
              </div>
            </Page>
          ) : (
            <EmptyState icon={ScrollText} title="No history yet">
              Once the journal has entries, this sums all of it up at the length that you choose.
            </EmptyState>
          )
        }
      </Loaded>
    </>
  );
}
