export type InspectApi = object;
