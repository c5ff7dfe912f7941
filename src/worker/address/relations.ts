// How addresses relate. A step without a key stands for all its instances, as `[*]` does.
import { type Address, type CallStep, isResourceStep, type Key, stepsOf } from './address';

/** Whether `name` fits `glob`, in which `*` is any run of characters. */
export function matchesGlob(glob: string, name: string): boolean {
  if (!glob.includes('*')) return glob === name;
  const [first = '', ...rest] = glob.split('*');
  const last = rest.pop() ?? '';
  if (!name.startsWith(first)) return false;
  let at = first.length;
  for (const part of rest) {
    at = name.indexOf(part, at);
    if (at < 0) return false;
    at += part.length;
  }
  return name.length - last.length >= at && name.endsWith(last);
}

/** Whether two steps name the same block, keys aside. Names in `outer` may hold `*`. */
export function sameBlock(outer: CallStep, inner: CallStep): boolean {
  if (!matchesGlob(outer.name, inner.name)) return false;
  if (!isResourceStep(outer) || !isResourceStep(inner)) return isResourceStep(outer) === isResourceStep(inner);
  return outer.mode === inner.mode && matchesGlob(outer.type, inner.type);
}

export const knownValue = (key: Key | undefined): string | number | undefined =>
  key?.kind === 'known' ? key.value : undefined;

/** Whether everything that `inner` names is certain to lie in `outer`. */
export function contains(outer: Address, inner: Address): boolean {
  const innerSteps = stepsOf(inner);
  return stepsOf(outer).every((step, index) => {
    const other = innerSteps[index];
    if (!other || !sameBlock(step, other)) return false;
    if (step.key?.kind === 'expression') return other.key === step.key;
    return step.key?.kind !== 'known' || step.key.value === knownValue(other.key);
  });
}

/** Whether some instance could lie in both. Names in `first` may hold `*`. */
export function couldOverlap(first: Address, second: Address): boolean {
  const others = stepsOf(second);
  return stepsOf(first).every((step, index) => {
    const other = others[index];
    if (!other) return true;
    const [key, otherKey] = [knownValue(step.key), knownValue(other.key)];
    return sameBlock(step, other) && (key === undefined || otherKey === undefined || key === otherKey);
  });
}

function specificity(address: Address): number[] {
  const steps = stepsOf(address);
  const names = steps.flatMap((step) => (isResourceStep(step) ? [step.type, step.name] : [step.name]));
  return [
    steps.length,
    -names.filter((name) => name.includes('*')).length,
    names.join('').replaceAll('*', '').length,
    steps.filter((step) => step.key?.kind === 'known').length,
  ];
}

/** Positive if `first` is the more specific: by depth, then exact names, then literal characters, then known keys. */
function compareSpecificity(first: Address, second: Address): number {
  const other = specificity(second);
  return specificity(first).reduce((order, value, index) => order || value - (other[index] ?? 0), 0);
}

/** The most specific of `items`. Of equals, the last. */
export function mostSpecific<Item>(items: readonly Item[], addressOf: (item: Item) => Address): Item | undefined {
  let best: Item | undefined;
  for (const item of items) if (!best || compareSpecificity(addressOf(item), addressOf(best)) >= 0) best = item;
  return best;
}
