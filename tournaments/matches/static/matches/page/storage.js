// This browser's own memory. It may be blocked or full, and the pages work without it.

const VERSION = 1;

export function load(name) {
  try {
    const { version, value } = JSON.parse(localStorage.getItem(`crawford.${name}`));
    return version === VERSION ? value : null;
  } catch {
    return null;
  }
}

export function save(name, value) {
  try {
    localStorage.setItem(`crawford.${name}`, JSON.stringify({ version: VERSION, value }));
  } catch {
    // What cannot be kept lasts as long as the page.
  }
}
