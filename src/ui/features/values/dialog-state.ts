import { create } from 'zustand';

export type ValuesTab = 'variables' | 'files' | 'state' | 'schema';

interface DialogState {
  /** Absent while the dialog is closed. */
  tab?: ValuesTab;
  /** The variable to start at. */
  variable?: string;
}

export const useValuesDialog = create<DialogState>(() => ({}));

export const openValues = (tab: ValuesTab, variable?: string): void =>
  useValuesDialog.setState({ tab, variable }, true);
export const closeValues = (): void => useValuesDialog.setState({}, true);
