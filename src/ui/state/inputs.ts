import { create } from 'zustand';
import { type Inputs, NO_INPUTS } from '../../worker/protocol/facts';

/** state/estate.ts hands these to the worker on opening, and again whenever they change. */
export const useInputs = create<Inputs>(() => NO_INPUTS);

/** Called just before another folder or root opens: forgets what belonged to the last one, and reads the fragment. */
export function resetInputs(): void {
  useInputs.setState(NO_INPUTS, true);
}
