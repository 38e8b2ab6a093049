import { buildApp } from './app.ts';
import { buildBundle } from './bundle.ts';

/** The app, and the bundle that it offers to Claude Desktop. */
export async function buildEverything(): Promise<void> {
  await buildApp();
  await buildBundle();
}
