import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{main,renderer,mcpb,scripts}/**/*.test.{ts,tsx}'],
    testTimeout: 60_000,
  },
});
