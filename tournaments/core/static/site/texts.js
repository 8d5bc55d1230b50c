// Words in the page's language, from the catalogue that every page loads first.

/**
 * @type {{
 *   gettext: (text: string) => string,
 *   ngettext: (one: string, many: string, count: number) => string,
 *   pgettext: (context: string, text: string) => string,
 * }}
 */
export const { gettext, ngettext, pgettext } = Reflect.get(window, "django");

export const language = document.documentElement.lang;

/**
 * @param {number} value
 * @param {number} places
 */
export const decimal = (value, places) =>
  Number(value.toFixed(places)).toLocaleString(language, { minimumFractionDigits: places });

/** @param {string[]} items */
export const allOf = (items) => new Intl.ListFormat(language).format(items);

/**
 * Puts each value in the place of its `%(name)s`.
 * @param {string} text
 * @param {Record<string, unknown>} values
 */
export const fill = (text, values) => text.replace(/%\((\w+)\)s/g, (_, name) => String(values[name]));
