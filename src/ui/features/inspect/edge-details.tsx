import { ChevronDown, ChevronRight, Spline } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { MOST_PAIRS } from '../../../worker/lib/limits';
import { counted } from '../../../worker/lib/wording';
import type { ExplainedHop, Explanation } from '../../../worker/protocol/inspect';
import type { EdgeKind } from '../../../worker/protocol/project';
import details from '../../kit/details.module.css';
import { LongList, ShowMore } from '../../kit/long-list';
import { Section } from '../../kit/section';
import { SourceLine } from '../../kit/source-line';
import { AddressText, breakable, Note, PlaceLink } from '../../kit/text';
import type { Selection } from '../../state/page/model';
import { useQuery } from '../../state/query';
import { selectNode, showSource } from '../../state/selection';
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

function NodeLink({ address }: { address: string }): ReactNode {
  return <AddressText address={address} onClick={() => selectNode(address)} />;
}

function Hop({ hop: { via, place, line, reader } }: { hop: ExplainedHop }): ReactNode {
  return (
    <div className={styles.hop}>
      <Note>
        {`↓ ${via}${line ? '' : ' (implied)'} · `}
        <PlaceLink place={place} onOpen={() => showSource(place, reader)} />
      </Note>
      {line && <SourceLine line={line} />}
    </div>
  );
}

const keyOf = ({ from, to, place }: ExplainedHop): string => `${from} ${to} ${place.file} ${place.start}`;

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
      <ol className={styles.hops} aria-label="Hops">
        {hops.items.map((hop, index) => (
          <li key={keyOf(hop)}>
            {hop.reader !== hops.items[index - 1]?.to && <NodeLink address={hop.reader} />}
            <Hop hop={hop} />
            <NodeLink address={hop.to} />
          </li>
        ))}
      </ol>
      <ShowMore left={hops.total - hops.items.length} onClick={onMore} />
      {others.total > 0 && (
        <>
          <Note>{`${counted(others.total, 'more reference')} on the way:`}</Note>
          <ul className={styles.hops} aria-label="More references">
            {others.items.map((hop) => (
              <li key={keyOf(hop)}>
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

function useStory({ from, to }: Pair): { kind: EdgeKind | undefined; story: ReactNode } {
  const { limit, raise } = useLimit(`${from} ${to}`, FIRST_HOPS);
  const { data } = useQuery('explainDependency', [from, to, limit]);
  if (data !== null) return { kind: data?.kind, story: data && <Story explanation={data} onMore={raise} /> };
  return { kind: undefined, story: <Note>{`In these files, ${from} does not read ${to}.`}</Note> };
}

function PairStory({ pair }: { pair: Pair }): ReactNode {
  return <div className={styles.story}>{useStory(pair).story}</div>;
}

function SingleEdge({ pair }: { pair: Pair }): ReactNode {
  const { kind, story } = useStory(pair);
  return (
    <Header icon={ICON} caption={kind ? CAPTIONS[kind] : 'Edge'}>
      <h2 className={styles.ends}>
        <AddressText address={pair.from} /> <Note inline>depends on</Note> <AddressText address={pair.to} />
      </h2>
      {story}
    </Header>
  );
}

/** An edge at a group or a closed module stands for many dependencies. One of them is explained at a time. */
function Bundle({ pairs }: { pairs: Pair[] }): ReactNode {
  const [open, setOpen] = useState<number>();
  const isCut = pairs.length >= MOST_PAIRS;
  return (
    <>
      <Header icon={ICON} caption="Edge">
        <h2 className={details.title}>{`${isCut ? 'At least ' : ''}${pairs.length} dependencies`}</h2>
        {isCut && <Note>These are the first. Open the groups at its ends to see the rest.</Note>}
      </Header>
      <Section title="Pick one to see why it exists">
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
      </Section>
    </>
  );
}

export function EdgeDetails({ edge }: { edge: EdgeSelection }): ReactNode {
  return edge.pairs.length > 1 ? <Bundle pairs={edge.pairs} /> : <SingleEdge pair={edge.pairs[0] ?? edge} />;
}
