/** A name in HCL. It is sticky: set `lastIndex` before each use. */
export const IDENTIFIER = /[\p{ID_Start}_][\p{ID_Continue}-]*/uy;
