// Each read of a File is a round trip to the browser's process, which costs more than a small file's bytes do.
// So the files that are asked for together are read as one Blob.

const MOST_FILES = 64;
const MOST_BYTES = 1024 * 1024;

interface Batch {
  blobs: Blob[];
  size: number;
  /** Undefined if the files must be read one by one. */
  bytes: Promise<ArrayBuffer | undefined>;
}

export function batchedReader(read: (blob: Blob) => Promise<ArrayBuffer>): (blob: Blob) => Promise<Uint8Array> {
  let open: Batch | undefined;

  async function readTogether(batch: Batch): Promise<ArrayBuffer | undefined> {
    if (open === batch) open = undefined;
    if (batch.blobs.length === 1) return undefined;
    // One file that has changed fails them all, or would shift those after it.
    const bytes = await read(new Blob(batch.blobs)).catch(() => undefined);
    return bytes?.byteLength === batch.size ? bytes : undefined;
  }

  function startBatch(): Batch {
    const batch: Batch = { blobs: [], size: 0, bytes: Promise.resolve().then(() => readTogether(batch)) };
    return batch;
  }

  return async (blob) => {
    if (!open || open.blobs.length === MOST_FILES || open.size + blob.size > MOST_BYTES) open = startBatch();
    const { size: offset, bytes: pending } = open;
    open.blobs.push(blob);
    open.size += blob.size;
    const bytes = await pending;
    return bytes ? new Uint8Array(bytes, offset, blob.size) : new Uint8Array(await read(blob));
  };
}
