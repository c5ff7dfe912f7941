import { ChevronDown, ChevronRight, Spline } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { MOST_PAIRS } from '../../../worker/lib/limits';
import { counted } from '../../../worker/lib/wording';
import type { Explanation } from '../../../worker/protocol/inspect';
import type { EdgeKind } from '../../../worker/protocol/project';
import details from '../../kit/details.module.css';
import { LongList, ShowMore } from '../../kit/long-list';
import { Section } from '../../kit/section';
import { AddressText, breakable, Note } from '../../kit/text';
import type { Selection } from '../../state/page/model';
import { useQuery } from '../../state/query';
import { useView } from '../../state/view';
import { EdgeReferences, useReferences } from './edge-references';
import { Hop, Hops, keyOfHop, NodeLink } from './hops';
import styles from './inspector.module.css';
import { Header, useLimit } from './parts';

type EdgeSelection = Extract<Selection, { kind: 'edge' }>;
type Pair = EdgeSelection['pairs'][number];

const FIRST_HOPS = 30;
const FIRST_PAIRS = 12;

const CAPTIONS: Record<EdgeKind, string> = {
  direct: 'Direct edge',
  local: 'Edge through a local, variable or provider',
  data: 'Edge through a data source',
  output: 'Edge from an output',
};

const ICON = <Spline aria-hidden />;

function Story({ explanation, onMore }: { explanation: Explanation; onMore(): void }): ReactNode {
  const { attrs, via, hops, others } = explanation;
  return (
    <>
      <dl className={styles.terms}>
        {attrs.length > 0 && (
          <>
            <dt>Reads</dt>
            <dd>{attrs.join(', ')}</dd>
          </>
        )}
        <dt>Argument</dt>
        <dd>{via.join(', ')}</dd>
      </dl>
      <Hops hops={hops.items} />
      <ShowMore left={hops.total - hops.items.length} onClick={onMore} />
      {others.total > 0 && (
        <>
          <Note>{`${counted(others.total, 'more reference')} on the way:`}</Note>
          <ul className={styles.hops} aria-label="More references">
            {others.items.map((hop) => (
              <li key={keyOfHop(hop)}>
                <NodeLink address={hop.reader} />
                <Hop hop={hop} />
              </li>
            ))}
          </ul>
          <ShowMore left={others.total - others.items.length} onClick={onMore} />
        </>
      )}
    </>
  );
}

function useStory({ from, to }: Pair): { explanation?: Explanation; story: ReactNode } {
  const { limit, raise } = useLimit(`${from} ${to}`, FIRST_HOPS);
  const { data } = useQuery('explainDependency', [from, to, limit]);
  if (data !== null) return { explanation: data, story: data && <Story explanation={data} onMore={raise} /> };
  return { story: <Note>{`In these files, ${from} does not read ${to}.`}</Note> };
}

function PairStory({ pair }: { pair: Pair }): ReactNode {
  return <div className={styles.story}>{useStory(pair).story}</div>;
}

function Ends({ from, to }: Pair): ReactNode {
  return (
    <h2 className={styles.ends}>
      <AddressText address={from} /> <Note inline>depends on</Note> <AddressText address={to} />
    </h2>
  );
}

function SingleEdge({ edge }: { edge: EdgeSelection }): ReactNode {
  const pair = edge.pairs[0] ?? edge;
  const { explanation, story } = useStory(pair);
  const references = useReferences(edge);
  const told = new Set([...(explanation?.hops.items ?? []), ...(explanation?.others.items ?? [])].map(keyOfHop));
  const hasMore = explanation && references.list?.items.some((reference) => !told.has(keyOfHop(reference)));
  return (
    <>
      <Header icon={ICON} caption={explanation ? CAPTIONS[explanation.kind] : 'Edge'}>
        <Ends from={pair.from} to={pair.to} />
        {story}
      </Header>
      {hasMore && <EdgeReferences {...references} />}
    </>
  );
}

/** An edge at a group or a closed module stands for many dependencies. One of them is explained at a time. */
function Bundle({ edge }: { edge: EdgeSelection }): ReactNode {
  const { pairs } = edge;
  const references = useReferences(edge);
  const boxes = useView(({ drawn }) => drawn?.picture.boxes);
  const [from, to] = [edge.from, edge.to].map((end) => boxes?.find(({ id }) => id === end));
  const [open, setOpen] = useState<number>();
  const isCut = pairs.length >= MOST_PAIRS;
  return (
    <>
      <Header icon={ICON} caption="Edge">
        <h2 className={details.title}>{`${isCut ? 'At least ' : ''}${pairs.length} dependencies`}</h2>
        {from && to && <Note>{breakable(`${from.address ?? from.label} reads ${to.address ?? to.label}.`)}</Note>}
      </Header>
      <EdgeReferences {...references} />
      <Section title="Pick a dependency to see its route">
        <LongList items={pairs} first={FIRST_PAIRS} className={styles.list}>
          {(pair, index) => (
            <li key={`${pair.from} ${pair.to}`}>
              <button
                type="button"
                className={styles.pair}
                aria-expanded={index === open}
                onClick={() => setOpen(index === open ? undefined : index)}
              >
                {index === open ? <ChevronDown aria-hidden /> : <ChevronRight aria-hidden />}
                <AddressText address={pair.from} />
                <span className={styles.detail}>reads {breakable(pair.to)}</span>
              </button>
              {index === open && <PairStory pair={pair} />}
            </li>
          )}
        </LongList>
        {isCut && <Note>These are the first. Open the groups at its ends to see the rest.</Note>}
      </Section>
    </>
  );
}

export function EdgeDetails({ edge }: { edge: EdgeSelection }): ReactNode {
  return edge.pairs.length > 1 ? <Bundle edge={edge} /> : <SingleEdge edge={edge} />;
}
