// While a route is shown, its hops stand at the top of the inspector, whatever is selected.
import type { ReactNode } from 'react';
import type { ViewRequest } from '../../../worker/protocol/view';
import { ShowMore } from '../../kit/long-list';
import { Section } from '../../kit/section';
import { useQuery } from '../../state/query';
import { useView } from '../../state/view';
import { Hops } from './hops';
import { useLimit } from './parts';

const FIRST_HOPS = 30;

function Routes({ request }: { request: ViewRequest }): ReactNode {
  const { limit, raise } = useLimit(JSON.stringify(request.lens), FIRST_HOPS);
  const { data: routes = [] } = useQuery('listRoutes', [request, limit]);
  return routes.map(({ from, isCertain, hops }, at) => (
    <Section
      key={from}
      title={`Hops of ${isCertain ? 'the' : 'a possible'} route${at > 0 ? ' back' : ''}`}
      count={hops.total}
    >
      <Hops hops={hops.items} />
      <ShowMore left={hops.total - hops.items.length} onClick={raise} />
    </Section>
  ));
}

export function RouteHops(): ReactNode {
  const request = useView(({ drawn }) => drawn?.request);
  return request?.lens.kind === 'route' ? <Routes request={request} /> : null;
}
