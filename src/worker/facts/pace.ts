const SLICE_MILLISECONDS = 25;

/** Lets a long pass share the worker with clicks: `if (pace.isDue) await pace.pause()`. */
export class Pace {
  #since = performance.now();

  get isDue(): boolean {
    return performance.now() - this.#since > SLICE_MILLISECONDS;
  }

  async pause(): Promise<void> {
    await new Promise((resume) => setTimeout(resume));
    this.#since = performance.now();
  }
}
