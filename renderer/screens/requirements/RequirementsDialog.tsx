import { type ReactNode, useState } from 'react';
import type { FieldsOf, Requirements } from '../../../main/features/records/index.ts';
import { FormDialog } from '../../components/Dialog.tsx';
import { call } from '../../data/operations.ts';
import { type Draft, FieldsForm, finishDraft } from '../../records/FieldsForm.tsx';
import { offerUndo } from '../../records/review.ts';
import { adjust } from '../../stores/navigation.ts';

export function RequirementsDialog({ current }: { current: Requirements }): ReactNode {
  const [start] = useState<Draft>({
    requirements: current.version ? current.requirements : [''],
    reason: '',
  });
  const [draft, setDraft] = useState(start);

  async function save(): Promise<void> {
    const fields = finishDraft<FieldsOf<'requirements'>>({ ...draft, base_version: current.version });
    if (fields.requirements.length === 0) throw new Error('Write at least one requirement.');
    await offerUndo('Requirements approved', await call('requirements_write', fields));
    adjust('requirements', { id: undefined, version: undefined });
  }

  return (
    <FormDialog
      title={current.version ? 'Edit requirements' : 'Write requirements'}
      description="They are in force as soon as you approve them. Decisions made before will be flagged for another look."
      submitLabel="Approve"
      edited={draft !== start}
      onSubmit={save}
    >
      <FieldsForm draft={draft} onChange={setDraft} />
    </FormDialog>
  );
}
