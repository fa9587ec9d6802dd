/** @param {Response} response @returns {Promise<Response>} */
async function checked(response) {
  if (response.ok) return response;
  const answer = await response.json().catch(() => ({ error: response.status === 403 ? 'This address is of an earlier framewise mark. Open the one that it has printed since.' : `the server answered ${response.status}` }));
  throw new Error(answer.error);
}

/** @param {string} path @param {unknown} [posted] @returns {Promise<Response>} */
export async function request(path, posted) {
  const init = { method: 'POST', headers: { 'Content-Type': 'application/json' }, body: JSON.stringify(posted) };
  const response = await fetch(`api/${path}`, posted === undefined ? {} : init).catch(() => {
    throw new Error('framewise mark is no longer running. Start it again, and open the address that it prints.');
  });
  return checked(response);
}

/** @template T @param {string} path @param {unknown} [posted] @returns {Promise<T>} */
export async function ask(path, posted) {
  return (await request(path, posted)).json();
}

/**
 * @param {number} take @param {Spec} spec @param {boolean} givesWay Whether it waits while the person steps or plays.
 * @param {(share: number, secondsLeft: number | null) => boolean} goOn False gives up waiting.
 * @returns {Promise<Measured | undefined>}
 */
export async function measure(take, spec, givesWay, goOn) {
  /** @type {{request: number}} */
  const started = await ask(`measure/${take}`, { spec, givesWay });
  for (let pause = 15; ; pause = Math.min(2 * pause, 150)) {
    await new Promise((resume) => setTimeout(resume, pause));
    /** @type {Partial<Measured> & {error?: string, share?: number, secondsLeft?: number}} */
    const state = await ask(`measured/${started.request}`);
    if (!goOn(state.share ?? 1, state.secondsLeft ?? null)) return undefined;
    if (state.error) throw new Error(state.error);
    if (state.result && state.drawing) return { result: state.result, drawing: state.drawing };
  }
}

/** Hands the person a file. @param {string} name @param {Blob} content @returns {void} */
export function offer(name, content) {
  const link = Object.assign(document.createElement('a'), { href: URL.createObjectURL(content), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
