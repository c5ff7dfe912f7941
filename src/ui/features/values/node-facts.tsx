import { lazy, type ReactNode, Suspense } from 'react';
import { useSelectedAddress } from '../../state/selection';

const FactSections = lazy(async () => ({ default: (await import('./inspector/fact-sections')).FactSections }));

export function NodeFacts(): ReactNode {
  const address = useSelectedAddress();
  return <Suspense>{address && <FactSections key={address} address={address} />}</Suspense>;
}
