/** Each takes `token` in its query. */
export const LAUNCHER_ROUTES = {
  listing: '/api/listing',
  /** With `path`. */
  file: '/api/file',
  /** A stream of server-sent events. */
  changes: '/api/changes',
  history: '/api/history',
  /** With `ref`. */
  revision: '/api/revision',
  /** With `commit` and `path`. */
  revisionFile: '/api/revision-file',
} as const;
