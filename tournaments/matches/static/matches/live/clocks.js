// Shows the clocks. The server's time decides; this only counts down from its last answer.

import { setText } from "../page/dom.js";
import { asShown } from "./slow_clock.js";

const TICK_MS = 200;
const LOW_SECONDS = 20;

function digits(seconds) {
  const whole = Math.ceil(seconds);
  const two = (value) => String(value).padStart(2, "0");
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(whole % 60)}`;
}

/** A seat's delay and reserve, `elapsed` seconds after the server described the clock. */
export function timeLeft(clock, seat, elapsed) {
  if (clock.running !== seat) return { delay: 0, reserve: clock.reserve[seat] };
  const spent = clock.paused ? 0 : elapsed;
  return {
    delay: Math.max(clock.delay_left - spent, 0),
    reserve: Math.max(clock.reserve[seat] - Math.max(spent - clock.delay_left, 0), 0),
  };
}

export class Clocks {
  #clock = null;
  #since = 0;

  /** `faces` holds each seat's clock element. */
  constructor(faces) {
    this.faces = faces;
    setInterval(() => this.#draw(), TICK_MS);
  }

  set(clock) {
    this.#clock = clock;
    this.#since = performance.now();
    for (const face of this.faces) face.hidden = !clock;
    this.#draw();
  }

  #draw() {
    const clock = this.#clock;
    if (!clock) return;
    this.faces.forEach((face, seat) => {
      const { delay, reserve } = asShown(clock, seat, timeLeft(clock, seat, (performance.now() - this.#since) / 1000));
      setText(face.querySelector(".reserve"), digits(reserve));
      setText(face.querySelector(".delay"), delay > 0 ? `+${Math.ceil(delay)}` : "");
      face.classList.toggle("running", clock.running === seat && !clock.paused);
      face.classList.toggle("low", reserve < LOW_SECONDS);
    });
  }
}
