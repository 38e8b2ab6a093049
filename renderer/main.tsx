import '@fontsource-variable/inter';
import './styles/tokens.css';
import './styles/base.css';
import './styles/controls.css';
import './styles/layout.css';
import './styles/feedback.css';
import './styles/text.css';
import './styles/records.css';
import { QueryClientProvider } from '@tanstack/react-query';
import { createRoot } from 'react-dom/client';
import { cache } from './data/cache.ts';
import { keepDrafts } from './screens/vault/editor/drafts.ts';
import { App } from './shell/App.tsx';
import { listen } from './shell/events.ts';

listen();
keepDrafts();
createRoot(document.getElementById('root') as HTMLElement).render(
  <QueryClientProvider client={cache}>
    <App />
  </QueryClientProvider>,
);
