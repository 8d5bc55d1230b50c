// Play now: turns the form into a new match, and goes to it.

import { fill, gettext } from "../../site/texts.js";
import { explain, post } from "../page/api.js";
import { byId, setText } from "../page/dom.js";
import { ensureSession } from "../page/session.js";
import { choosePreset } from "./chosen.js";
import { recall, remember } from "./memory.js";

const PRESETS = JSON.parse(byId("presets").textContent);
const form = byId("new-match");
const fields = form.elements;

const isCustom = () => fields.preset.value === "";
const chosenPreset = () => PRESETS.find(({ slug }) => slug === (fields.preset.value || fields.base.value));

function open(fieldset, shown) {
  fieldset.hidden = fieldset.disabled = !shown;
}

function resetCustom() {
  const preset = PRESETS.find(({ slug }) => slug === fields.base.value);
  fields.points.value = preset.length;
  fields.cube.checked = preset.cube;
  fields.gammons.checked = preset.gammons;
}

function offerLevels({ name, levels }) {
  const radios = [...fields.level];
  const missing = radios.filter(({ value }) => !levels.includes(value));
  for (const radio of radios) radio.disabled = missing.includes(radio);
  if (missing.some(({ checked }) => checked)) fields.level.value = levels.at(-1);
  const words = PRESETS.some((each) => each.levels.length > levels.length)
    ? gettext("%(level)s is not offered for %(game)s.")
    : gettext("%(level)s is not offered on this server.");
  const sentence = (radio) => fill(words, { level: radio.parentNode.textContent.trim(), game: name });
  setText(byId("not-offered"), missing.map(sentence).join(" "));
  setText(byId("about-level"), radios.find(({ checked }) => checked).dataset.description);
}

function adjust() {
  const preset = chosenPreset();
  open(byId("levels"), fields.against.value === "bot");
  open(byId("challenge"), fields.against.value === "player");
  open(byId("custom"), isCustom());
  fields.cube.disabled = !preset.may_cube;
  fields.gammons.disabled = !preset.may_gammon;
  setText(byId("about-preset"), isCustom() ? "" : preset.description);
  offerLevels(preset);
}

function request() {
  const against = fields.against.value;
  const opponent =
    { bot: `bot-${fields.level.value}`, player: fields.username.value.trim() }[against] ?? against;
  const custom = {
    length: Number(fields.points.value),
    cube: fields.cube.checked,
    gammons: fields.gammons.checked,
  };
  return { preset: chosenPreset().slug, opponent, ...(isCustom() && custom) };
}

form.addEventListener("change", ({ target }) => {
  if (target === fields.base) resetCustom();
  adjust();
  if (target.name === "preset" && isCustom()) byId("custom").scrollIntoView({ block: "center" });
});

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  byId("start").disabled = true;
  try {
    await ensureSession();
    const match = await post("matches/", request());
    remember(form);
    location.assign(`/matches/${match.id}/`);
  } catch (error) {
    setText(byId("problem"), explain(error));
    byId("problem").hidden = byId("start").disabled = false;
  }
});

// The Back button restores this page as it was left: without the new match under Continue.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

resetCustom();
recall(form);
if (form.dataset.chosen) choosePreset(form, form.dataset.chosen, resetCustom);
const challenged = new URLSearchParams(location.search).get("opponent");
if (challenged) {
  fields.against.value = "player";
  fields.username.value = challenged;
}
adjust();
byId("start").disabled = false;
