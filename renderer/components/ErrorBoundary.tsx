import { Component, type ReactNode } from 'react';
import { Failure } from './States.tsx';

/** Keeps a fault in one screen from blanking the window. */
export class ErrorBoundary extends Component<{ children: ReactNode }, { failed: boolean }> {
  override state = { failed: false };

  static getDerivedStateFromError(): { failed: boolean } {
    return { failed: true };
  }

  override render(): ReactNode {
    if (!this.state.failed) return this.props.children;
    return (
      <Failure
        message="Cairn could not draw this screen. Nothing that was saved is affected."
        onRetry={() => this.setState({ failed: false })}
      />
    );
  }
}
