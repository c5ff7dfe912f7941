export const useIsComparing = (): boolean => false;
