// Where everything on the board is. The board stretches to the shape of the screen.

import { BAR, OFF, WAITING } from "./position.js";

export const RADIUS = 28;
export const POINT_WIDTH = 60;
const DIAMETER = 2 * RADIUS;
const HALF = 6 * POINT_WIDTH;
const BAR_WIDTH = 62;
const EDGE = 10;
const NUMBERS = 30;
const TRAY = 62;
const DICE_LANE = 84;
const SLAB = 17;

const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

/**
 * A `slot` is a point as the near side numbers it, and `near` says whether something is the near
 * side's. On an upright screen the trays lie above and below, which leaves the width to the points.
 */
export class Geometry {
  constructor(aspect, mirrored, farHomeLeft) {
    this.mirrored = mirrored;
    this.upright = aspect > 0.98;
    this.farHomeLeft = farHomeLeft;
    const trayColumn = this.upright ? 0 : TRAY + EDGE;
    this.left = EDGE + (farHomeLeft ? trayColumn : 0);
    this.width = this.left + 2 * HALF + BAR_WIDTH + EDGE + trayColumn;
    this.height = Math.round(clamp(this.width * aspect, 590, this.upright ? 1240 : 760));
    this.top = NUMBERS + (this.upright ? TRAY + EDGE : 0);
    this.bottom = this.height - this.top;
    this.middle = this.height / 2;
    this.dieSize = this.upright ? 72 : 58;
    const lane = DICE_LANE + (this.upright ? 20 : 0);
    this.reach = Math.min((this.bottom - this.top - lane) / 2, 7.5 * DIAMETER);
    this.barX = this.#x(this.left + HALF + BAR_WIDTH / 2);
  }

  #x(x) {
    return this.mirrored ? this.width - x : x;
  }

  #box(x, y, width, height) {
    return { x: this.mirrored ? this.width - x - width : x, y, width, height };
  }

  /** One half of the playing field: the near side's home half, or the other. */
  field(home) {
    return this.#box(this.left + (home ? HALF + BAR_WIDTH : 0), this.top, HALF, this.bottom - this.top);
  }

  /** The middle of a point's base, and which way it points: -1 up, 1 down. */
  base(slot) {
    const low = slot <= 12;
    const column = low ? 12 - slot : slot - 13;
    const x = this.left + (column + 0.5) * POINT_WIDTH + (column >= 6 ? BAR_WIDTH : 0);
    return { x: this.#x(x), y: low ? this.bottom : this.top, direction: low ? -1 : 1 };
  }

  tray(near) {
    const onLeft = !near && this.farHomeLeft;
    if (this.upright) {
      const y = near ? this.height - EDGE - TRAY : EDGE;
      return this.#box(EDGE + (onLeft ? 0 : HALF + BAR_WIDTH), y, HALF, TRAY);
    }
    const height = this.middle - this.top - EDGE;
    const x = onLeft ? EDGE : this.width - EDGE - TRAY;
    return this.#box(x, near ? this.bottom - height : this.top, TRAY, height);
  }

  /** The area that answers to a finger. */
  zone(place, near) {
    if (place === OFF || place === WAITING) return this.tray(near);
    const height = this.middle - this.top;
    if (place === BAR) {
      const y = near ? this.top : this.middle;
      return { x: this.barX - BAR_WIDTH / 2, y, width: BAR_WIDTH, height };
    }
    const { x, direction } = this.base(place);
    const y = direction > 0 ? this.top : this.middle;
    return { x: x - POINT_WIDTH / 2, y, width: POINT_WIDTH, height };
  }

  /** The centre of checker `index` in a pile of `size`. A tall pile closes up to fit. */
  spot(place, near, index, size) {
    const along = (room) => index * Math.min(DIAMETER, (room - DIAMETER) / Math.max(size - 1, 1));
    if (place === OFF) return this.#inTray(near, 12 + index * this.#slabPitch(near));
    if (place === WAITING) return this.#inTray(near, RADIUS + 3 + along(this.#trayLength(near) - 6));
    if (place === BAR) {
      const distance = 64 + along(this.middle - this.top - 100);
      return { x: this.barX, y: this.middle + (near ? -distance : distance) };
    }
    const { x, y, direction } = this.base(place);
    return { x, y: y + direction * (RADIUS + 1 + along(this.reach)) };
  }

  #trayLength(near) {
    const { width, height } = this.tray(near);
    return Math.max(width, height);
  }

  #slabPitch(near) {
    return Math.min(SLAB, (this.#trayLength(near) - 24) / 14);
  }

  #inTray(near, depth) {
    const { x, y, width, height } = this.tray(near);
    const onLeft = x < this.barX;
    if (this.upright) return { x: onLeft ? x + depth : x + width - depth, y: y + height / 2 };
    return { x: x + width / 2, y: near ? y + height - depth : y + depth };
  }

  /** Each side throws on its own right. */
  diceSpot(near) {
    const { x, width } = this.field(near !== this.mirrored);
    return { x: x + width / 2, y: this.middle };
  }

  /** `near` is null while nobody owns the cube. */
  cubeSpot(near) {
    if (near === null) return { x: this.barX, y: this.middle };
    return { x: this.barX, y: near ? this.bottom - 30 : this.top + 30 };
  }
}
