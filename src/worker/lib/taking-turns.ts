/** Browsers fail requests when thousands are open at once. */
const MOST_OPEN_READS = 100;

export function takingTurns(): <Bytes>(read: () => Promise<Bytes>) => Promise<Bytes> {
  const lanes: Promise<unknown>[] = [];
  let started = 0;
  const ignore = (): void => {};
  return (read) => {
    const lane = started++ % MOST_OPEN_READS;
    const bytes = Promise.resolve(lanes[lane]).then(read);
    lanes[lane] = bytes.then(ignore, ignore);
    return bytes;
  };
}
