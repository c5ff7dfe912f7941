import { ListFilter } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { FILTERED_KINDS, NO_FILTERS } from '../../../worker/lib/view-options';
import { Button } from '../../kit/button';
import { Checkbox, Field, Switch, TextInput } from '../../kit/controls';
import { KIND_NAMES } from '../../kit/kind';
import { Popover } from '../../kit/menu';
import { Badge } from '../../kit/status';
import { Muted } from '../../kit/text';
import { useIsMapShown } from '../../state/map';
import { useQuery } from '../../state/query';
import { useWork } from '../../state/store';
import { setFilters, useViewSettings } from '../../state/view';
import styles from './explore.module.css';

const ALWAYS_DRAWN_KINDS = 3;

const toggled = <Value,>(hidden: readonly Value[], value: Value, isShown: boolean): Value[] =>
  isShown ? hidden.filter((each) => each !== value) : [...hidden, value];

function PatternField({ patterns }: { patterns: string }): ReactNode {
  const [typed, setTyped] = useState(patterns);
  const isMapShown = useIsMapShown();
  const apply = (): void => setFilters({ patterns: typed.trim() });
  return (
    <Field label={isMapShown ? 'Folders' : 'Addresses'} hint="Use * in names and ! to exclude. Enter applies it.">
      <TextInput
        mono
        value={typed}
        placeholder={isMapShown ? 'apps/* !sandbox' : 'aws_s3_* !*.logs'}
        onChange={({ target }) => setTyped(target.value)}
        onBlur={apply}
        onKeyDown={({ key }) => key === 'Enter' && apply()}
      />
    </Field>
  );
}

function NodeFilters(): ReactNode {
  const { hiddenKinds, hiddenProviders, hideOff, referrers } = useViewSettings();
  const { data: providers = [] } = useQuery('listProviders', []);
  return (
    <>
      <fieldset>
        <legend>Kinds</legend>
        {FILTERED_KINDS.slice(0, referrers ? undefined : ALWAYS_DRAWN_KINDS).map((kind) => (
          <Checkbox
            key={kind}
            checked={!hiddenKinds.includes(kind)}
            onChange={(isShown) => setFilters({ hiddenKinds: toggled(hiddenKinds, kind, isShown) })}
          >
            {KIND_NAMES[kind]}
          </Checkbox>
        ))}
      </fieldset>
      {providers.length > 0 && (
        <fieldset>
          <legend>Providers</legend>
          {providers.map(({ name, resources }) => (
            <Checkbox
              key={name}
              checked={!hiddenProviders.includes(name)}
              onChange={(isShown) => setFilters({ hiddenProviders: toggled(hiddenProviders, name, isShown) })}
            >
              {name} <Muted>{resources.toLocaleString('en')}</Muted>
            </Checkbox>
          ))}
        </fieldset>
      )}
      <Switch checked={hideOff} onChange={(isOn) => setFilters({ hideOff: isOn })}>
        Hide what is switched off
      </Switch>
    </>
  );
}

function FilterForm({ count }: { count: number }): ReactNode {
  const { patterns } = useViewSettings();
  const isMapShown = useIsMapShown();
  return (
    <div className={styles.filters}>
      <PatternField key={patterns} patterns={patterns} />
      {!isMapShown && <NodeFilters />}
      <Button size="small" disabled={count === 0} onClick={() => setFilters(NO_FILTERS)}>
        Clear filters
      </Button>
    </div>
  );
}

export function Filters(): ReactNode {
  const count = useWork(
    ({ view: { hiddenKinds, hiddenProviders, hiddenEdges, patterns, hideOff } }) =>
      hiddenKinds.length + hiddenProviders.length + hiddenEdges.length + Number(patterns !== '') + Number(hideOff),
  );
  const trigger = (
    <Button variant="quiet" size="small" icon={ListFilter}>
      Filter {count > 0 && <Badge tone="accent">{count}</Badge>}
    </Button>
  );
  return (
    <Popover label="Filters" align="end" trigger={trigger}>
      <FilterForm count={count} />
    </Popover>
  );
}
