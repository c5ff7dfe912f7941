import type { ReactNode } from 'react';
import { CATEGORIES } from '../../worker/drawing/categories';
import { type Depicted, iconOf } from '../../worker/drawing/glyphs';
import { iconPath } from '../../worker/drawing/icons';
import type { BoxKind, Purpose } from '../../worker/protocol/view';

export const KIND_NAMES: Record<BoxKind, string> = {
  resource: 'Resource',
  module: 'Module call',
  data: 'Data source',
  ephemeral: 'Ephemeral resource',
  action: 'Action',
  local: 'Local value',
  variable: 'Variable',
  output: 'Output',
  provider: 'Provider configuration',
  check: 'Check',
  expansion: 'Count, for_each and depends_on of a call',
  root: 'Root',
  unit: 'Terragrunt unit',
};

/** "EC2 · Compute". */
export const purposeText = ({ service, category }: Purpose): string =>
  category === 'other' ? service : [...new Set([service, CATEGORIES[category].label])].join(' · ');

/** "Resource · EC2 · Compute". */
export const kindText = ({ kind, purpose }: { kind: BoxKind; purpose?: Purpose }): string =>
  purpose ? `${KIND_NAMES[kind]} · ${purposeText(purpose)}` : KIND_NAMES[kind];

export function KindIcon(depicted: Depicted): ReactNode {
  const ink = depicted.purpose ? `category-${depicted.purpose.category}` : 'text-muted';
  return (
    <svg className="lucide" viewBox="0 0 24 24" aria-hidden="true" fill="none" stroke={`var(--${ink})`}>
      <path d={iconPath(iconOf(depicted))} strokeWidth={2} strokeLinecap="round" strokeLinejoin="round" />
    </svg>
  );
}
