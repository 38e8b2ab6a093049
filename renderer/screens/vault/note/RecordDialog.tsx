import { Stamp } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { NoteDetail } from '../../../../main/features/vault/index.ts';
import { FormDialog } from '../../../components/Dialog.tsx';
import { refresh } from '../../../data/cache.ts';
import { call } from '../../../data/operations.ts';
import { type Draft, FieldsForm, finishDraft } from '../../../records/FieldsForm.tsx';
import { offerWithdrawal } from '../../../records/review.ts';
import type { Command } from '../../../stores/commands.ts';
import { openDialog } from '../../../stores/overlay.ts';
import { showToast } from '../../../stores/toasts.ts';
import { type RecordableType, recordDraft, recordKindOf } from '../record-draft.ts';

function RecordDialog({ note, kind }: { note: NoteDetail; kind: RecordableType }): ReactNode {
  const [start] = useState(() => recordDraft(note, kind));
  const [draft, setDraft] = useState(start);
  async function save(): Promise<void> {
    const { id } = await call('note_to_record', { id: note.id, kind, fields: finishDraft<Draft>(draft) });
    await refresh();
    if (kind === 'decision') await offerWithdrawal('Decision recorded', id);
    else showToast('Lesson recorded');
  }
  return (
    <FormDialog
      title={`Make it a ${kind} record`}
      description={`It is recorded as your ${kind === 'lesson' ? 'accepted lesson' : 'confirmed decision'}, for assistants to go by. The note stays, and editing it later does not change the record.`}
      submitLabel={`Record ${kind}`}
      edited={draft !== start}
      onSubmit={save}
    >
      <FieldsForm draft={draft} onChange={setDraft} />
    </FormDialog>
  );
}

export function recordCommands(note: NoteDetail): Command[] {
  const kind = recordKindOf(note.type);
  return kind
    ? [
        {
          label: 'Make it a record',
          icon: Stamp,
          run: () => openDialog(<RecordDialog note={note} kind={kind} />),
        },
      ]
    : [];
}
