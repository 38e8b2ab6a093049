import { startApp } from './desktop/app.ts';

// Not awaited: Electron does not become ready until this module has finished.
void startApp();
