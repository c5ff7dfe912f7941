export type ViewApi = object;
