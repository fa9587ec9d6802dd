// Every text reaches the page as a text node or a property, so no name of a user's is ever read as markup.

/** @typedef {Node | string | false | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Partial<HTMLElementTagNameMap[Tag]>} properties @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.flatMap((child) => (child ? [child] : [])));
  return element;
}

/** @template {HTMLElement} T @param {string} id @param {new () => T} kind @returns {T} */
export function byId(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`the page has no ${id}`);
  return element;
}

/** @param {string} id @returns {HTMLElement} */
export const part = (id) => byId(id, HTMLElement);

/** @param {string} className @param {...Child} children @returns {HTMLElement} */
export const note = (className, ...children) => make('p', { className }, ...children);

/** @param {...(Child | Child[])} cells @returns {HTMLTableRowElement} */
export const tableRow = (...cells) => make('tr', {}, ...cells.map((cell) => make('td', {}, ...[cell].flat())));

/** @param {string[]} headings @param {Child[]} rows @returns {HTMLElement} */
export const table = (headings, rows) => make('table', {}, make('thead', {}, make('tr', {}, ...headings.map((text) => make('th', {}, text)))), make('tbody', {}, ...rows));

/** A part that scrolls, and keeps its place when it is drawn again. @param {...Child} children @returns {HTMLElement} */
export const list = (...children) => make('div', { className: 'list' }, ...children);

/** @param {...Child} children @returns {HTMLElement} */
export const row = (...children) => make('div', { className: 'row' }, ...children);

/** @param {...Child} children @returns {HTMLElement} */
export const card = (...children) => make('div', { className: 'card' }, ...children);

/** @param {string} text @param {() => void} act @param {string} [title] @returns {HTMLButtonElement} */
export function button(text, act, title) {
  const element = make('button', title ? { title, ariaLabel: title } : {}, text);
  element.addEventListener('click', (event) => {
    event.stopPropagation();
    act();
  });
  return element;
}

/** @param {string} text @param {HTMLElement} field @returns {HTMLElement} */
export const labelled = (text, field) => make('label', {}, text, field);

/** @param {string} name @param {string | undefined} value @param {(text: string) => void} change @returns {HTMLInputElement} */
export function textField(name, value, change) {
  const field = make('input', { type: 'text', value: value ?? '', ariaLabel: name, placeholder: name });
  field.addEventListener('change', () => change(field.value.trim()));
  return field;
}

/**
 * @param {string} name @param {number | undefined} value @param {(value: number | undefined) => void} change
 * @param {boolean} [required] @returns {HTMLInputElement}
 */
export function numberField(name, value, change, required = false) {
  const field = make('input', { type: 'number', step: 'any', value: String(value ?? ''), ariaLabel: name, required });
  field.addEventListener('change', () => change(field.value === '' ? undefined : field.valueAsNumber));
  return field;
}

/**
 * A value that is none of the options is offered too, so that showing it does not change it.
 * @param {string} name @param {(string | [value: string, text: string])[]} options @param {string} value
 * @param {(value: string) => void} change @returns {HTMLSelectElement}
 */
export function choice(name, options, value, change) {
  const pairs = options.map((option) => (typeof option === 'string' ? [option, option] : option));
  if (!pairs.some(([known]) => known === value)) pairs.push([value, value]);
  const field = make('select', { ariaLabel: name }, ...pairs.map(([key, text]) => make('option', { value: key }, text)));
  field.value = value;
  field.addEventListener('change', () => change(field.value));
  return field;
}

/** Whether something has been typed in the panel and not yet entered, or a list is open there. @param {HTMLElement} panel @returns {boolean} */
function isInUse(panel) {
  const field = document.activeElement;
  if (!field || !panel.contains(field)) return false;
  if (field instanceof HTMLSelectElement) return CSS.supports('selector(:open)') && field.matches(':open');
  return field instanceof HTMLInputElement && field.dataset.isTyped === 'true';
}

for (const kind of ['input', 'change', 'focusout']) {
  document.addEventListener(kind, ({ target }) => target instanceof HTMLInputElement && (target.dataset.isTyped = String(kind === 'input')), true);
}

/**
 * Draws a panel afresh, and leaves the focus and the scrolling where they were. It is left as it is while it is typed in.
 * @param {HTMLElement} panel @param {Child[]} children @returns {boolean} Whether it was drawn.
 */
export function refill(panel, children) {
  if (isInUse(panel)) return false;
  const fields = () => [...panel.querySelectorAll('input, select, button, a')];
  const lists = () => [panel, ...panel.querySelectorAll('.list')];
  const focused = fields().findIndex((field) => field === document.activeElement);
  const { ariaLabel, textContent } = fields()[focused] ?? {};
  const places = lists().map(({ scrollTop }) => scrollTop);
  panel.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
  lists().forEach((each, i) => (each.scrollTop = places[i] ?? 0));
  // Rows may have come or gone above it, so it is the nearest of its kind.
  const [field] = fields().map((each, i) => /** @type {const} */ ([each, Math.abs(i - focused)]))
    .filter(([each]) => focused >= 0 && each.ariaLabel === ariaLabel && (ariaLabel || each.textContent === textContent)).sort((a, b) => a[1] - b[1])[0] ?? [];
  if (field instanceof HTMLElement) field.focus({ preventScroll: true });
  if (field instanceof HTMLInputElement) field.select();
  return true;
}

/** @param {string} text @param {boolean} [isBad] @returns {void} */
export function say(text, isBad = false) {
  Object.assign(part('status'), { textContent: text, className: isBad ? 'bad' : '' });
}

/** @param {string} name One of the style sheet's colours. @returns {string} */
export const ink = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();

/** Sizes a canvas to its box, and gives a context that draws in CSS pixels. @param {HTMLCanvasElement} canvas @returns {CanvasRenderingContext2D} */
export function penFor(canvas) {
  const pen = canvas.getContext('2d');
  if (!pen) throw new Error('this browser has no canvas');
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.round(side * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  pen.clearRect(0, 0, width, height);
  pen.font = '12px system-ui, sans-serif';
  return pen;
}
