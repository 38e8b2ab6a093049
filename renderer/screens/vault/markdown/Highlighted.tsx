import { toJsxRuntime } from 'hast-util-to-jsx-runtime';
import dockerfile from 'highlight.js/lib/languages/dockerfile';
import nginx from 'highlight.js/lib/languages/nginx';
import powershell from 'highlight.js/lib/languages/powershell';
import { common, createLowlight } from 'lowlight';
import { memo, type ReactNode } from 'react';
import { Fragment, jsx, jsxs } from 'react/jsx-runtime';

const lowlight = createLowlight({ ...common, dockerfile, nginx, powershell });
// To highlight.js `shell` is a transcript with prompts, but people write it over plain commands.
lowlight.register({ shell: common.bash as typeof nginx });

export default memo(function Highlighted({
  language,
  source,
}: {
  language: string;
  source: string;
}): ReactNode {
  const [name = ''] = /^[\w+#-]*/.exec(language.toLowerCase()) ?? [];
  if (!lowlight.registered(name)) return source;
  return toJsxRuntime(lowlight.highlight(name, source), { Fragment, jsx, jsxs });
});
