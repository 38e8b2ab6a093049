import { useEffect, useEffectEvent, useState } from 'react';
import type {
  PlanRow,
  RestoreOutcome,
  RestorePlan,
  RestoreRequest,
} from '../../main/features/checkpoints/index.ts';
import { describeError, wasCancelled } from '../data/errors.ts';
import { call } from '../data/operations.ts';
import { carryOver, rowsOf, setTicked, unseenRows, vaultRows } from './ticks.ts';
import { refreshTimeline } from './timeline.ts';

export interface Shown {
  plan: RestorePlan;
  unticked: ReadonlySet<number>;
  unseen: ReadonlySet<number>;
  /** It has taken the place of a plan that no longer held. */
  replaced: boolean;
}

interface State {
  busy?: 'planning' | 'restoring';
  shown?: Shown;
  failure?: string;
  stopped?: boolean;
  result?: Extract<RestoreOutcome, { voided: false }>;
}

export interface Session extends State {
  tick: (rows: PlanRow[], ticked: boolean) => void;
  confirm: () => void;
  planAgain: () => void;
}

function show(plan: RestorePlan, earlier?: Shown): Shown {
  if (!earlier) return { plan, unticked: vaultRows(plan), unseen: new Set(), replaced: false };
  return {
    plan,
    unticked: carryOver(earlier.plan, earlier.unticked, plan),
    unseen: unseenRows(earlier.plan, plan),
    replaced: plan.planId !== earlier.plan.planId,
  };
}

/** One restore from plan to result. The plan is no live read: it changes only in answer to the person. */
export function useSession(request: RestoreRequest, askId?: string): Session {
  const [state, setState] = useState<State>({ busy: 'planning' });

  async function run(shown: Shown): Promise<void> {
    setState({ busy: 'restoring', shown: state.shown });
    const approval = { planId: shown.plan.planId, skip: [...shown.unticked], askId };
    const next = await call('restore_run', { request, ...approval }).then(
      (outcome): State => (outcome.voided ? { shown: show(outcome.plan, shown) } : { result: outcome }),
      // A restore that has begun to write ends in a result instead, even when it is cancelled.
      (error): State =>
        wasCancelled(error) ? { shown, stopped: true } : { shown, failure: describeError(error) },
    );
    await refreshTimeline();
    setState(next);
  }

  const planned = useEffectEvent((plan: RestorePlan) => {
    // Undo and Finish touch only paths that the person has already approved, unless those were edited since.
    if (!('checkpointId' in request) && plan.editedSince.length === 0) void run(show(plan));
    else setState({ shown: show(plan) });
  });

  useEffect(() => {
    let wanted = true;
    call('restore_plan', { request }).then(
      (plan) => wanted && planned(plan),
      (error) => setState({ failure: describeError(error) }),
    );
    return () => {
      wanted = false;
    };
  }, [request]);

  const { shown, busy } = state;
  return {
    ...state,
    tick(rows, ticked) {
      if (!shown || busy) return;
      const unticked = setTicked(rowsOf(shown.plan), shown.unticked, rows, ticked);
      setState({ ...state, shown: { ...shown, unticked } });
    },
    confirm() {
      if (shown && !busy) void run(shown);
    },
    planAgain() {
      setState({ busy: 'planning', shown });
      call('restore_plan', { request }).then(
        (plan) => setState({ shown: show(plan, shown) }),
        (error) => setState({ shown, failure: describeError(error) }),
      );
    },
  };
}
