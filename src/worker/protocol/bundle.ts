export type BundleApi = object;
