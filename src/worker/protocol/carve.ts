export type CarveApi = object;
