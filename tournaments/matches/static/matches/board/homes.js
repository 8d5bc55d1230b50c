// Where each side bears off.

/**
 * Whether the far side's home is the near side's 13 to 18, as in Fevga. Its tray lies beside it.
 * @param {{facing: number[]} | null} scene
 */
export const farHomeLeft = (scene) => scene?.facing[0] === 13;
