import { Crosshair, LogIn, Route } from 'lucide-react';
import type { ReactNode } from 'react';
import { counted, someOf } from '../../../worker/lib/wording';
import type { MapRoot, ProjectMap } from '../../../worker/protocol/map';
import { Button, LinkButton } from '../../kit/button';
import { DetailsHeader } from '../../kit/details';
import details from '../../kit/details.module.css';
import { KIND_NAMES, KindIcon } from '../../kit/kind';
import { LongList } from '../../kit/long-list';
import { Section } from '../../kit/section';
import { Badge, Notice } from '../../kit/status';
import { AddressText, breakable, CopyButton, Note } from '../../kit/text';
import { Tooltip } from '../../kit/tooltip';
import { enterRoot, showModule } from '../../state/map';
import { select } from '../../state/selection';
import { focusOn, pickRouteFrom, showCycle } from '../../state/view';
import { UnresolvedDetails } from './link-details';
import styles from './map.module.css';
import { Neighbours } from './neighbours';
import { RootReasons } from './root-changes';
import { FolderText, kindOf, Places } from './rows';

function Outputs({ root: { folder, outputs } }: { root: MapRoot }): ReactNode {
  if (outputs.length === 0) return null;
  return (
    <Section title="Outputs" count={outputs.length} actions={<Note inline>read by</Note>}>
      <LongList
        items={outputs.toSorted((one, other) => other.readers.length - one.readers.length)}
        first={8}
        className={styles.list}
      >
        {({ name, readers }) => (
          <li key={name} className={styles.row}>
            <KindIcon kind="output" />
            <AddressText address={name} onClick={() => enterRoot(folder, `output.${name}`)} />
            <span className={styles.aside}>{readers.length > 0 ? counted(readers.length, 'root') : 'unread'}</span>
          </li>
        )}
      </LongList>
    </Section>
  );
}

function Modules({ modules }: { modules: string[] }): ReactNode {
  if (modules.length === 0) return null;
  return (
    <Section title="Modules" count={modules.length}>
      <LongList items={modules} first={6} className={styles.list}>
        {(folder) => (
          <li key={folder} className={styles.row}>
            <KindIcon kind="module" />
            <FolderText folder={folder} onClick={() => showModule(folder)} />
          </li>
        )}
      </LongList>
    </Section>
  );
}

export function RootDetails({ map, root }: { map: ProjectMap; root: MapRoot }): ReactNode {
  const { folder, resources, states, environments, problem } = root;
  const kind = kindOf(root);
  const wave = map.waves.findIndex((folders) => folders.includes(folder)) + 1;
  const ring = map.rings.find((folders) => folders.includes(folder));
  return (
    <>
      <DetailsHeader
        icon={<KindIcon kind={kind} />}
        caption={KIND_NAMES[kind]}
        tools={<CopyButton text={folder} label="Copy the folder" />}
        onClose={() => select(undefined)}
      >
        <h2 className={details.title}>
          <FolderText folder={folder} />
        </h2>
        <div className={details.facts}>
          {counted(resources, 'resource')}
          <Badge tone="accent">{`Wave ${wave} of ${map.waves.length}`}</Badge>
          {environments.map((name) => (
            <Badge key={name}>{name}</Badge>
          ))}
        </div>
        {states.length > 0 && <Note>{breakable(`State: ${someOf(states.slice(0, 2), states.length, '; ')}`)}</Note>}
        <div className={details.actions}>
          <Tooltip text="Draw its blocks" keys="enter">
            <Button size="small" variant="primary" icon={LogIn} onClick={() => enterRoot(folder)}>
              Open
            </Button>
          </Tooltip>
          <span className={details.buttons}>
            <Tooltip text="Draw only what it reads and what reads it" keys="f">
              <Button size="small" icon={Crosshair} onClick={() => focusOn(folder)}>
                Focus
              </Button>
            </Tooltip>
            <Tooltip text="Draw the route to the root that you pick next" keys="r">
              <Button size="small" icon={Route} onClick={() => pickRouteFrom(folder)}>
                Route
              </Button>
            </Tooltip>
          </span>
        </div>
        {problem && (
          <Notice tone="warning" title="Not read in full">
            {breakable(problem.summary)} {problem.place && <Places places={[problem.place]} />}
          </Notice>
        )}
        {ring && (
          <Notice tone="danger" title={`In a ring of ${counted(ring.length, 'root')}`}>
            None of them can be applied first. <LinkButton onClick={() => showCycle(ring)}>Show the ring</LinkButton>
          </Notice>
        )}
        {map.unresolved
          .filter(({ from }) => from === folder)
          .map((read, at) => (
            <Notice key={at} tone="warning" title="A read leads nowhere">
              <UnresolvedDetails read={read} />
            </Notice>
          ))}
      </DetailsHeader>
      <RootReasons folder={folder} />
      <Neighbours map={map} folder={folder} />
      <Outputs root={root} />
      <Modules modules={root.modules} />
    </>
  );
}
