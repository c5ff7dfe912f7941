// The worker's answers, cached by their request. The same request always has the same answer, so none goes stale.
import { notifyManager, QueryCache, QueryClient, useQuery as useCached } from '@tanstack/react-query';
import { useDeferredValue, useEffect, useMemo, useRef, useState } from 'react';
import { keyOf } from '../../worker/lib/key-of';
import {
  type Answer,
  type Arguments,
  type Method,
  type RootArguments,
  type RootMethod,
  worker,
} from '../client/client';
import { showError } from '../kit/toast';
import { subjectOf, useProject } from './project';
import { pageNow, usePage } from './store';

interface Query<Data> {
  /** The latest answer. It stays while a newer one is on its way, so that panels do not flicker. */
  data: Data | undefined;
  /** `data` is missing, or answers an earlier question. */
  isPending: boolean;
}

const KEPT_MS = 60_000;
/** What the canvas draws. Every other answer is rendered in slices, and makes way for these. */
const URGENT: ReadonlySet<Method> = new Set(['drawView', 'markParts']);
const FOR_PICTURE: ReadonlySet<Method> = new Set([...URGENT, 'drawMatrix', 'partMembers']);

const cache = new QueryClient({
  queryCache: new QueryCache({ onError: showError }),
  defaultOptions: {
    queries: { staleTime: Infinity, gcTime: KEPT_MS, retry: false, networkMode: 'always', structuralSharing: false },
  },
});
// The default is a timer, which a tab in the background slows to one a second.
notifyManager.setScheduler(queueMicrotask);

/** Asks the worker, and asks again when `args` change. Null asks nothing. `args` must be JSON. */
export function useWorkerQuery<Name extends Method>(method: Name, args: Arguments<Name> | null): Query<Answer<Name>> {
  const key = args ? keyOf([method, args]) : undefined;
  // The worker cannot drop a call, so one is in flight at a time, and those that were superseded are never sent.
  const inFlight = useRef<Promise<unknown>>(undefined);
  const queryFn = ({ signal }: { signal: AbortSignal }): Promise<{ data: Answer<Name> }> => {
    const answer = Promise.allSettled([inFlight.current]).then(async () => {
      signal.throwIfAborted();
      return { data: await worker.call(method, ...(args as Arguments<Name>)) };
    });
    inFlight.current = answer;
    return answer;
  };
  const cached = useCached({ queryKey: [key], queryFn, enabled: key !== undefined }, cache);

  const [last, setLast] = useState<Answer<Name>>();
  const data = key && cached.isPending ? last : cached.data?.data;
  if (data !== last) setLast(data);
  const answered = cached.isPending ? undefined : key;
  const latest = useMemo(() => ({ data, answered }), [data, answered]);
  const shown = useDeferredValue(URGENT.has(method) ? undefined : latest) ?? latest;
  return { data: key ? shown.data : undefined, isPending: key !== undefined && shown.answered !== key };
}

/** The request for what is shown, as `method` takes it. It is made of both stores, and follows each. */
export function useRequest(method: RootMethod): ReturnType<typeof subjectOf> {
  usePage((state) => keyOf(subjectOf(method, state, useProject.getState())));
  useProject((project) => keyOf(subjectOf(method, pageNow(), project)));
  return subjectOf(method, pageNow(), useProject.getState());
}

/** As `useWorkerQuery`, about the root that is shown, or about the map. All but the picture waits for the first one. */
export function useQuery<Name extends RootMethod>(method: Name, args: RootArguments<Name> | null): Query<Answer<Name>> {
  const request = useRequest(method);
  const isDue = useProject(({ isDrawn }) => isDrawn || FOR_PICTURE.has(method));
  return useWorkerQuery(method, request && args && isDue ? ([request, ...args] as unknown as Arguments<Name>) : null);
}

/** Asks what `useQuery` is about to, the moment that a root is read. Rendering first would leave the worker idle. */
export function useEarlyQuery<Name extends RootMethod>(method: Name, args: RootArguments<Name> | null): void {
  useEffect(() =>
    useProject.subscribe((opened, before) => {
      const request = !before.summary && subjectOf(method, pageNow(), opened);
      if (!request || !args) return;
      const all = [request, ...args] as unknown as Arguments<Name>;
      const queryFn = async (): Promise<{ data: Answer<Name> }> => ({ data: await worker.call(method, ...all) });
      void cache.prefetchQuery({ queryKey: [keyOf([method, all])], queryFn });
    }),
  );
}
