// Made-up images, as two generators might draw them.

import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { crc32, deflateSync } from "node:zlib";

function chunk(type, data) {
  const body = Buffer.concat([Buffer.from(type), data]);
  const framed = Buffer.alloc(body.length + 8);
  framed.writeUInt32BE(data.length);
  body.copy(framed, 4);
  framed.writeUInt32BE(crc32(body), body.length + 4);
  return framed;
}

// A PNG of a disc on a gradient, with noise of up to `grain` levels, and a text chunk as generators write one.
export function picture({ side, seed, grain, note }) {
  const rows = Buffer.alloc(side * (3 * side + 1));
  let random = seed + 1;
  let offset = 0;
  for (let row = 0; row < side; row++) {
    offset += 1;
    for (let column = 0; column < side; column++) {
      const isDisc = Math.hypot(column / side - 0.3 - (seed % 5) / 10, row / side - 0.45) < 0.2;
      for (const level of isDisc ? [170, 130, 20] : [20, 40 + (80 * row) / side, 150]) {
        random = (random * 48271) % 2147483647;
        rows[offset++] = Math.min(255, level + (random % (grain + 1)));
      }
    }
  }
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, 8, 2, 0, 0, 0]);
  header.writeUInt32BE(side);
  header.writeUInt32BE(side, 4);
  return Buffer.concat([
    Buffer.from("89504e470d0a1a0a", "hex"),
    chunk("IHDR", header),
    chunk("tEXt", Buffer.from(`parameters\0${note}`)),
    chunk("IDAT", deflateSync(rows)),
    chunk("IEND", Buffer.alloc(0)),
  ]);
}

export function save(path, bytes) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, bytes);
}
