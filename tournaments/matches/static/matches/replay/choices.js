// An analysis names each choice in English, for programs. A play's notation is the same in every language.

import { fill, gettext } from "../../site/texts.js";

/** @type {Record<string, string>} */
const CHOICES = {
  double: gettext("double"),
  "no double": gettext("no double"),
  take: gettext("take"),
  drop: gettext("drop"),
};

/** @param {string} choice */
export function choiceInWords(choice) {
  const [, dice] = choice.match(/^name (.+)/) ?? [];
  return dice ? fill(gettext("name %(dice)s"), { dice }) : (CHOICES[choice] ?? choice);
}
