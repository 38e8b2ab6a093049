import { type ReactNode, useState } from 'react';
import type { CheckpointSettings, Timeline } from '../../../main/features/checkpoints/index.ts';
import { Button } from '../../components/Button.tsx';
import { FormDialog } from '../../components/Dialog.tsx';
import { CheckField, NumberField } from '../../components/Form.tsx';
import { Section } from '../../components/Layout.tsx';
import { Notice } from '../../components/Notice.tsx';
import { call } from '../../data/operations.ts';
import { refreshTimeline } from '../../restore/timeline.ts';
import { openDialog } from '../../stores/overlay.ts';
import { showFailure, showToast } from '../../stores/toasts.ts';
import { formatSize } from '../../text/format.ts';

const GIGABYTE = 1e9;
const MEGABYTE = 1e6;
const DAYS = { min: 1, max: 36_500, unit: 'days' };

export function openSettings(): void {
  call('checkpoints_list', {}).then(
    (timeline) => openDialog(<SettingsDialog timeline={timeline} />),
    showFailure,
  );
}

function SettingsDialog({ timeline }: { timeline: Timeline }): ReactNode {
  const { settings, defaultExclusions, usedBytes, freeBytes } = timeline;
  const [change, setChange] = useState<Partial<CheckpointSettings>>({});
  const draft = { ...settings, ...change };
  const set = (more: Partial<CheckpointSettings>): void => setChange({ ...change, ...more });
  const edited = Object.keys(change).length > 0;

  async function save(): Promise<void> {
    if (!edited) return;
    const exclusions = change.exclusions?.filter((pattern) => pattern.trim());
    await call('checkpoint_settings_change', exclusions ? { ...change, exclusions } : change);
    await refreshTimeline();
    showToast('Checkpoint settings saved.');
  }

  return (
    <FormDialog
      title="Checkpoint settings"
      description="For this project."
      submitLabel="Save"
      edited={edited}
      onSubmit={save}
    >
      <Section title="Automatic checkpoints">
        <CheckField
          label="Take one when the folder has changed, while Cairn is open"
          checked={draft.automatic}
          onChange={(automatic) => set({ automatic })}
        />
        <NumberField
          label="Wait until nothing has changed for"
          unit="seconds"
          min={1}
          max={3600}
          disabled={!draft.automatic}
          initial={settings.quietSeconds}
          onChange={(quietSeconds) => set({ quietSeconds })}
        />
      </Section>
      <Section
        title="Left out"
        aside={
          <Button variant="quiet" onClick={() => set({ exclusions: defaultExclusions })}>
            Reset to defaults
          </Button>
        }
      >
        <textarea
          className="input exclusions"
          aria-label="Names to leave out"
          spellCheck={false}
          value={draft.exclusions.join('\n')}
          onChange={(event) => set({ exclusions: event.target.value.split('\n') })}
        />
        <p className="muted small">
          One a line: <code>Videos/</code> for a folder, <code>*.mov</code> for a kind of file,{' '}
          <code>!keep.mov</code> for an exception. What is left out cannot be restored, and a restore never
          touches it. Always left out: version-control folders such as .git, other Cairn projects, and Cairn’s
          own data.
        </p>
        <CheckField
          label="Also leave out what the folder’s .gitignore files name"
          checked={draft.useGitignore}
          onChange={(useGitignore) => set({ useGitignore })}
        />
      </Section>
      <Section title="Thinning out old checkpoints">
        <NumberField
          label="Keep every checkpoint for"
          {...DAYS}
          initial={settings.keepAllDays}
          onChange={(keepAllDays) => set({ keepAllDays })}
        />
        <NumberField
          label="Then keep one a day up to an age of"
          {...DAYS}
          initial={settings.keepDailyDays}
          onChange={(keepDailyDays) => set({ keepDailyDays })}
        />
        <p className="muted small">
          After that, one a month. Those with a label or a pin, and those taken before a restore, always stay.
        </p>
      </Section>
      <Section title="Disk space">
        <NumberField
          label="Let checkpoints use at most"
          unit="GB"
          min={MEGABYTE / GIGABYTE}
          max={1_000_000}
          step="any"
          initial={settings.quotaBytes / GIGABYTE}
          onChange={(amount) => set({ quotaBytes: Math.round(amount * GIGABYTE) })}
        />
        <NumberField
          label="Always leave free on the disk"
          unit="MB"
          min={0}
          max={1_000_000_000}
          initial={Math.round(settings.floorBytes / MEGABYTE)}
          onChange={(amount) => set({ floorBytes: amount * MEGABYTE })}
        />
        <p className="muted small">
          They use {formatSize(usedBytes)} now, and the disk has {formatSize(freeBytes)} free.
        </p>
        {draft.quotaBytes < usedBytes && (
          <Notice tone="warn">
            That is less than they use now. Cairn will delete the oldest that thinning may take, or stop
            taking new ones.
          </Notice>
        )}
      </Section>
    </FormDialog>
  );
}
