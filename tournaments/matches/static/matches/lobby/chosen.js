// Play now opens on a game when its rules lead here.

/**
 * A preset that has no tile of its own becomes the start of a custom match.
 * @param {HTMLFormElement} form
 * @param {string} slug
 * @param {() => void} resetCustom
 */
export function choosePreset(form, slug, resetCustom) {
  const tiles = /** @type {RadioNodeList} */ (form.elements.namedItem("preset"));
  tiles.value = slug;
  if (tiles.value === slug) return;
  tiles.value = "";
  /** @type {HTMLSelectElement} */ (form.elements.namedItem("base")).value = slug;
  resetCustom();
}
