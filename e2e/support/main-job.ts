import { readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { expect as baseExpect, type Locator, type Page } from '@playwright/test';
import { App } from './app.ts';
import { Assistant, idsIn } from './assistant.ts';
import { BUNDLE } from './bundle.ts';
import { expectSoundStore } from './replies.ts';
import type { Sandbox } from './sandbox.ts';
import type { Story } from './stories.ts';

// The demo runs outside the test runner, and so without its settings.
const expect = baseExpect.configure({ timeout: 20_000 });

const FLAG = 'NEEDS ANOTHER LOOK';

/** Runs one step. What the step returns is worth showing to someone who is watching. */
export type StepRunner = (title: string, step: () => Promise<string>, page: Page) => Promise<unknown>;

/** Plays what Cairn is for, through the real window and the packed bundle, and checks each step. */
export async function playMainJob(sandbox: Sandbox, story: Story, runStep: StepRunner): Promise<void> {
  const folder = story.makeFolder(sandbox);
  const job = new MainJob(sandbox, story, folder, await App.launch(sandbox));
  const steps: Record<string, () => Promise<string>> = {
    'A person adds a folder': () => job.addFolder(),
    'They connect Claude Desktop': () => job.connect(),
    'The assistant captures the documents': () => job.capture(),
    'It records a decision that quotes one': () => job.recordDecision(),
    'It proposes a lesson and a requirement revision': () => job.propose(),
    'The person approves both': () => job.approve(),
    'The decision predates the requirements, so the person says that it still holds': () =>
      job.upholdDecision(),
    'A new chat gets all three back, with their sources': () => job.remember(),
    'Someone edits another part of the document': () => job.editElsewhere(),
    'Someone edits the quoted passage': () => job.editPassage(),
  };
  for (const [title, step] of Object.entries(steps)) await runStep(title, step, job.page);
  expect(job.app.errors).toEqual([]);
  expectSoundStore(sandbox, folder);
}

class MainJob {
  readonly app: App;
  readonly page: Page;
  readonly #sandbox: Sandbox;
  readonly #story: Story;
  readonly #folder: string;
  readonly #inbox: Locator;
  #assistant!: Assistant;
  #decisionId = '';

  constructor(sandbox: Sandbox, story: Story, folder: string, app: App) {
    this.app = app;
    this.page = app.page;
    this.#sandbox = sandbox;
    this.#story = story;
    this.#folder = folder;
    this.#inbox = app.page.getByRole('listbox', { name: 'Inbox items' }).getByRole('option');
  }

  async addFolder(): Promise<string> {
    await this.app.answerPicker(this.#folder);
    await this.#button('Choose a folder').click();
    await expect(this.page.getByRole('heading', { name: basename(this.#folder) })).toBeVisible();
    return `The project is "${basename(this.#folder)}".`;
  }

  async connect(): Promise<string> {
    const connected = this.page.getByText('Connected', { exact: true });
    await this.#button('Connect Claude Desktop').click();
    await expect(this.page.getByText('Waiting for Claude Desktop')).toBeVisible();
    expect(await this.app.openedFiles()).toEqual([BUNDLE]);
    await expect(connected).toHaveCount(0);

    this.#assistant = await Assistant.connect(this.#sandbox, [this.#folder]);
    await expect(connected.first()).toBeVisible();
    return 'The app opened the bundle, and said Connected once a client had started it.';
  }

  async capture(): Promise<string> {
    const reply = await this.#assistant.call('document_capture', { path: '.' });
    const documents = await this.#assistant.call('memory_list', { view: 'documents' });
    expect(documents).toContain(`Documents: ${this.#story.documents}\n`);
    await this.#goTo('Documents');
    await expect(this.page.getByRole('treeitem', { name: dirname(this.#story.source) })).toBeVisible();
    return reply;
  }

  async recordDecision(): Promise<string> {
    const { decision, source, decisionQuote } = this.#story;
    await this.#goTo('Decisions');
    const reply = await this.#assistant.call('decision_record', {
      ...decision,
      evidence: [{ source, quote: decisionQuote }],
    });
    [this.#decisionId = ''] = idsIn(reply);
    await expect(this.page.getByRole('option', { name: decision.decision })).toContainText('Unreviewed');
    await expect(this.#quotation).toHaveText(decisionQuote);
    return reply;
  }

  async propose(): Promise<string> {
    const { source, lesson, lessonQuote, requirement, requirementQuote, question } = this.#story;
    await this.#goTo('Inbox');
    await expect(this.page.getByText('Nothing is waiting for you')).toBeVisible();
    const lessonMs = await this.#timeToInbox(1, 'lesson_propose', {
      ...lesson,
      evidence: [{ source, quote: lessonQuote }],
    });
    const revisionMs = await this.#timeToInbox(2, 'requirements_propose', {
      requirements: [requirement],
      reason: 'The documents take this for granted.',
      evidence: [{ source, quote: requirementQuote }],
      base_version: 0,
    });
    await expect(this.#quotation).toHaveText(lessonQuote);

    const briefing = await this.#assistant.call('memory_context', { query: question });
    expect(briefing).not.toContain(lesson.do);
    expect(briefing).not.toContain(requirement);
    return `They were in the Inbox ${lessonMs} ms and ${revisionMs} ms after the calls began. Neither is guidance yet.`;
  }

  async approve(): Promise<string> {
    const { lesson, requirement, decision } = this.#story;
    await this.#inbox.filter({ hasText: lesson.do }).click();
    await this.#button('Accept').click();
    await expect(this.#inbox).toHaveCount(1);

    await expect(this.page.getByRole('insertion')).toHaveText(requirement);
    await expect(this.#region('Accepting flags 1 decision for another look')).toContainText(
      decision.decision,
    );
    await this.#button('Accept').click();
    await expect(this.#inbox).toContainText([decision.decision]);
    return 'Both are accepted.';
  }

  async upholdDecision(): Promise<string> {
    expect(await this.#decisionAsTold()).toContain(FLAG);
    await this.#button('Still holds').click();
    await expect(this.page.getByText('Nothing is waiting for you')).toBeVisible();
    await expect.poll(() => this.#decisionAsTold()).not.toContain(FLAG);
    return 'The Inbox is empty.';
  }

  async remember(): Promise<string> {
    const { question, decision, decisionQuote, lesson, lessonQuote, requirement, source } = this.#story;
    await this.#assistant.close();
    this.#assistant = await Assistant.connect(this.#sandbox, [this.#folder]);
    const briefing = await this.#assistant.call('memory_context', { query: question });
    const remembered = [requirement, lesson.when, lesson.do, lesson.exceptions, decision.decision];
    for (const text of [...remembered, source, lessonQuote, decisionQuote]) {
      expect(briefing.replace(/\s+/g, ' ')).toContain(text);
    }
    expect(briefing).not.toContain(FLAG);
    await this.#goTo('Overview');
    await expect(this.page.getByText(requirement).first()).toBeVisible();
    return briefing;
  }

  async editElsewhere(): Promise<string> {
    this.#edit(this.#story.harmlessEdit);
    expect(await this.#decisionAsTold()).not.toContain(FLAG);
    await this.#goTo('Inbox');
    await expect(this.page.getByText('Nothing is waiting for you')).toBeVisible();
    return 'Nothing is flagged.';
  }

  async editPassage(): Promise<string> {
    const { edit, decision, question } = this.#story;
    this.#edit(edit);
    // The window must notice by itself, before any call from the assistant rereads the file.
    await expect(this.#inbox).toContainText([decision.decision]);
    await expect(this.#inbox).toHaveCount(1);
    for (const wording of edit) await expect(this.page.getByRole('main')).toContainText(wording);
    await expect(this.#button('Withdraw')).toBeVisible();

    expect(await this.#assistant.call('memory_context', { query: question })).toContain(FLAG);
    const record = await this.#decisionAsTold();
    expect(record).toContain(FLAG);
    expect(record).toContain(edit[1]);
    return record;
  }

  get #quotation(): Locator {
    return this.#region('Evidence').locator('mark');
  }

  #region(name: string): Locator {
    return this.page.getByRole('region', { name, exact: true });
  }

  #button(name: string): Locator {
    return this.page.getByRole('button', { name, exact: true });
  }

  #decisionAsTold(): Promise<string> {
    return this.#assistant.call('memory_get', { ids: [this.#decisionId] });
  }

  #goTo(screen: string): Promise<void> {
    return this.page.getByRole('navigation').getByRole('button', { name: screen }).click();
  }

  #edit([from, to]: [string, string]): void {
    const file = join(this.#folder, this.#story.source);
    const text = readFileSync(file, 'utf8');
    expect(text).toContain(from);
    writeFileSync(file, text.replace(from, to));
  }

  /** Watched from inside the page, because a locator looks again only at growing intervals. */
  async #timeToInbox(count: number, tool: string, args: Record<string, unknown>): Promise<number> {
    const began = Date.now();
    const [shown] = await Promise.all([
      this.page.waitForFunction(
        (count) =>
          document.querySelectorAll('[aria-label="Inbox items"] [role="option"]').length === count &&
          Date.now(),
        count,
      ),
      this.#assistant.call(tool, args),
    ]);
    return Number(await shown.jsonValue()) - began;
  }
}
