import type { ListingDetails } from './project';

/** What the launcher says of the folder that it serves. */
export interface Listing {
  /** A hash of the folder's path, which tells it from others of its name. */
  id: string;
  name: string;
  files: { path: string; size: number; isLink: boolean }[];
  details: ListingDetails;
  /** What it would not or could not follow. A file among them is in `files` too, and reading it gives the reason. */
  unfollowed: { path: string; reason: string }[];
}

export type Contents = Pick<Listing, 'files' | 'details'>;

/** Times are in seconds since 1970. */
export interface PastCommit {
  id: string;
  time: number;
  subject: string;
}

/** The latest first. */
export interface History {
  branches: { name: string; time: number; isCurrent: boolean }[];
  /** Those that touch the folder. */
  commits: PastCommit[];
}

/** Why git gave no answer, and what to do about it. */
interface GitRefusal {
  failure: string;
}

export type HistoryAnswer = History | GitRefusal;

export type RevisionAnswer = { commit: string; listing: Contents } | GitRefusal;
