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

/** Draws a panel afresh, and leaves the caret where it was. @param {HTMLElement} panel @param {Child[]} children @returns {void} */
export function refill(panel, children) {
  const fields = () => [...panel.querySelectorAll('input, select')];
  const focused = fields().findIndex((field) => field === document.activeElement);
  panel.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
  const field = fields()[focused];
  if (field instanceof HTMLElement) field.focus();
  if (field instanceof HTMLInputElement) field.select();
}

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
