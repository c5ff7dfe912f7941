import { Columns2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../../kit/button';
import { Section } from '../../kit/section';
import { reviewChange, useIsComparing } from '../../state/comparison';
import { useQuery } from '../../state/query';
import { useSelectedAddress } from '../../state/selection';
import { ChangeFacts } from './change-facts';
import { titleOf } from './marks';

export function NodeChange(): ReactNode {
  const address = useSelectedAddress();
  const isComparing = useIsComparing();
  const { data: detail } = useQuery('changeDetail', isComparing && address ? [address] : null);
  if (!detail || detail.entry.address !== address) return null;
  const review = detail.sources.length > 0 && (
    <Button size="small" icon={Columns2} onClick={() => reviewChange(address)}>
      Side by side
    </Button>
  );
  return (
    <div data-testid="node-change">
      <Section title={titleOf(detail)} actions={review}>
        <ChangeFacts detail={detail} />
      </Section>
    </div>
  );
}
