import { Crosshair, Route, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { counted } from '../../../worker/lib/wording';
import type { NodeDetails } from '../../../worker/protocol/inspect';
import { Button, LinkButton } from '../../kit/button';
import details from '../../kit/details.module.css';
import { KindIcon, kindText } from '../../kit/kind';
import { Badge, Notice } from '../../kit/status';
import { AddressText, CopyButton, Muted, PlaceLink } from '../../kit/text';
import { Tooltip } from '../../kit/tooltip';
import { useQuery } from '../../state/query';
import { selectNode, showSource } from '../../state/selection';
import { focusOn, pickRouteFrom } from '../../state/view';
import { KeepControl } from './keep-control';
import { NodeSource } from './node-source';
import { Header } from './parts';
import { SideLink, SideSection, useSide } from './relations';

function BlastRadius({ node: { address, radius } }: { node: NodeDetails }): ReactNode {
  const parts = [
    radius.resources > 0 && counted(radius.resources, 'resource'),
    radius.opaqueCalls > 0 && `${counted(radius.opaqueCalls, 'module')} not loaded`,
    radius.outputs > 0 && counted(radius.outputs, 'output'),
  ].filter(Boolean);
  return (
    <p data-testid="blast-radius">
      <Muted>Blast radius: </Muted>
      {parts.length === 0 ? (
        'no resource or output'
      ) : (
        <Tooltip text="Draw everything that depends on it">
          <LinkButton onClick={() => focusOn(address, 'needed-by', 0)}>{parts.join(', ')}</LinkButton>
        </Tooltip>
      )}
    </p>
  );
}

function Actions({ node: { address, block } }: { node: NodeDetails }): ReactNode {
  return (
    <div className={details.actions}>
      {block && (
        <KeepControl blocks={[block]}>{block === address ? 'Keep in carve' : `Keep ${block} in carve`}</KeepControl>
      )}
      <span className={details.buttons}>
        <Tooltip text="Draw only what it needs and what needs it" keys="f">
          <Button size="small" icon={Crosshair} onClick={() => focusOn(address)}>
            Focus
          </Button>
        </Tooltip>
        <Tooltip text="Draw the route to the node that you pick next" keys="r">
          <Button size="small" icon={Route} onClick={() => pickRouteFrom(address)}>
            Route
          </Button>
        </Tooltip>
      </span>
    </div>
  );
}

function Summary({ node, links }: { node: NodeDetails; links: ReactNode }): ReactNode {
  const { address, kind, parent, dynamic, opaque, overrides } = node;
  return (
    <Header
      icon={<KindIcon kind={kind} purpose={node.purpose} />}
      caption={kindText(node)}
      tools={<CopyButton text={address} label="Copy the address" />}
    >
      <h2 className={details.title}>
        <AddressText address={address} />
      </h2>
      <div className={details.facts}>
        <PlaceLink place={node.source.place} onOpen={(place) => showSource(place, address)} />
        {links}
        {parent && <LinkButton onClick={() => selectNode(parent)}>Module call</LinkButton>}
        {dynamic && <Badge>{`Dynamic: ${dynamic}`}</Badge>}
        {overrides.length > 0 && <Badge>Overridden</Badge>}
      </div>
      {(kind !== 'output' || parent) && <BlastRadius node={node} />}
      <Actions node={node} />
      {opaque && <Notice title="Kerf cannot look inside">{opaque}</Notice>}
    </Header>
  );
}

export function NodeInspector({ address, children }: { address: string; children: ReactNode }): ReactNode {
  const { data: node } = useQuery('inspectNode', [address]);
  // Nothing in a root can read its outputs. The map knows who else does.
  const sides = [useSide(address, 'reads'), useSide(address, 'read-by')].slice(
    0,
    address.startsWith('output.') ? 1 : 2,
  );
  if (node === null) {
    // It may be a node of the baseline, which a section then explains.
    return (
      <>
        <Header icon={<SearchX aria-hidden />} caption="Not declared in this root">
          <h2 className={details.title}>
            <AddressText address={address} />
          </h2>
        </Header>
        {children}
      </>
    );
  }
  // The sections ask at once, and are shown together with the header.
  return (
    <div hidden={!node}>
      {node && <Summary node={node} links={sides.map((state) => <SideLink key={state.side} state={state} />)} />}
      {children}
      {node && <NodeSource node={node} />}
      {sides.map((state) => (
        <SideSection key={state.side} state={state} />
      ))}
    </div>
  );
}
