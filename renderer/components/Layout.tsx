import { ArrowLeft, ArrowRight } from 'lucide-react';
import { type ReactNode, useId } from 'react';
import { goBack, goForward, useNavigation } from '../stores/navigation.ts';
import { IconButton } from './Button.tsx';

interface ScreenProps {
  title: string;
  /** Back and Forward keep their place even when they lead nowhere. */
  browsing?: boolean;
  tabs?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

export function Screen({ title, browsing, tabs, actions, children }: ScreenProps): ReactNode {
  const canGoBack = useNavigation((state) => state.trail.length > 0);
  const canGoForward = useNavigation((state) => state.ahead.length > 0);
  return (
    <>
      <header className="screen-header">
        {(canGoBack || browsing) && (
          <IconButton
            label="Back"
            icon={ArrowLeft}
            keys="alt+arrowleft"
            aria-disabled={!canGoBack}
            onClick={goBack}
          />
        )}
        {(canGoForward || browsing) && (
          <IconButton
            label="Forward"
            icon={ArrowRight}
            keys="alt+arrowright"
            aria-disabled={!canGoForward}
            onClick={goForward}
          />
        )}
        <h1>{title}</h1>
        {tabs}
        <span className="grow" />
        {actions}
      </header>
      {children}
    </>
  );
}

export function SplitView({ list, children }: { list: ReactNode; children: ReactNode }): ReactNode {
  return (
    <div className="split-view">
      <div className="split-list">{list}</div>
      <div className="split-detail">{children}</div>
    </div>
  );
}

/** A scrolling column of content. Give it a `key` to start each new subject at the top. */
export function Page({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section className="page" aria-label={label} tabIndex={0}>
      <div className="page-content">{children}</div>
    </section>
  );
}

export function Section({
  title,
  aside,
  children,
}: {
  title: string;
  aside?: ReactNode;
  children: ReactNode;
}): ReactNode {
  const id = useId();
  return (
    <section className="section" aria-labelledby={id}>
      <div className="row">
        <h2 id={id} className="grow">
          {title}
        </h2>
        {aside}
      </div>
      {children}
    </section>
  );
}

/** Side by side where there is room, and one above the other where there is not. */
export function Columns({ children }: { children: ReactNode }): ReactNode {
  return <div className="columns">{children}</div>;
}

/** The only place for ids and other facts that most people never need. */
export function DetailsFold({ facts }: { facts: Record<string, string | undefined> }): ReactNode {
  return (
    <details className="details-fold">
      <summary>Details</summary>
      <dl>
        {Object.entries(facts).map(
          ([name, value]) =>
            value && (
              <div key={name}>
                <dt>{name}</dt>
                <dd>{value}</dd>
              </div>
            ),
        )}
      </dl>
    </details>
  );
}
