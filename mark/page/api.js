/** @param {Response} response @returns {Promise<Response>} */
async function checked(response) {
  if (response.ok) return response;
  const answer = await response.json().catch(() => ({ error: `the server answered ${response.status}` }));
  throw new Error(answer.error);
}

/** @param {string} path @param {unknown} [posted] @returns {Promise<Response>} */
export async function request(path, posted) {
  const init = { method: 'POST', headers: { 'Content-Type': 'application/json' }, body: JSON.stringify(posted) };
  const response = await fetch(`api/${path}`, posted === undefined ? {} : init).catch(() => {
    throw new Error('framewise mark is no longer running. Nothing here can be saved until it is.');
  });
  return checked(response);
}

/** @template T @param {string} path @param {unknown} [posted] @returns {Promise<T>} */
export async function ask(path, posted) {
  return (await request(path, posted)).json();
}

/**
 * @param {number} take @param {Spec} spec
 * @param {(share: number, secondsLeft: number | null) => boolean} goOn False gives up waiting.
 * @returns {Promise<Measured | undefined>}
 */
export async function measure(take, spec, goOn) {
  /** @type {{request: number}} */
  const started = await ask(`measure/${take}`, { spec });
  for (let pause = 15; ; pause = Math.min(2 * pause, 150)) {
    await new Promise((resume) => setTimeout(resume, pause));
    /** @type {Partial<Measured> & {error?: string, share?: number, secondsLeft?: number}} */
    const state = await ask(`measured/${started.request}`);
    if (!goOn(state.share ?? 1, state.secondsLeft ?? null)) return undefined;
    if (state.error) throw new Error(state.error);
    if (state.result && state.drawing) return { result: state.result, drawing: state.drawing };
  }
}
