export const meadow = "S...G\n.....\n.....\n";

/** With 0, 1 and 2 breaks, the least lengths are 9, 7 and 3. */
export const block = "S##G\n.##.\n.#..\n....\n";

/** Open ground, with the ends in the top corners. */
export const field = (width, height) => `S${".".repeat(width - 2)}G\n` + `${".".repeat(width)}\n`.repeat(height - 1);
