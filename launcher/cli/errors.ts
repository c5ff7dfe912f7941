/** The command line is wrong, and nothing was done. The exit status is 2, where any other error gives 1. */
export class UsageError extends Error {}
