// The switches that this browser remembers. All start off.

import { load, save } from "./storage.js";

const values = load("board") ?? {};

export const preferences = {
  get: (name) => values[name] === true,

  set(name, value) {
    values[name] = value;
    save("board", values);
  },
};
