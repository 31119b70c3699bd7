import assert from "node:assert/strict";
import { inKorean, sentences } from "../../web/js/ko-engine.js";

export async function speakKorean(user) {
  await user.click("#language");
  await user.reload();
  await user.sees("html", "lang", "ko");
  await user.reads("#verdict", "이동 19번 · 부수기 2번 · 점프 2번");
  await user.paste("S.G\n..?\n");
  await user.push();
  await user.reads(
    "#open-form .complaint",
    "2번째 줄 3번째 글자: '?'은(는) 모르는 문자입니다. --floor '?' 또는 --wall '?' 옵션으로 뜻을 정해 주세요.",
  );
  await user.type("#open-flags", "--layer walls");
  await user.push();
  await user.reads(
    "#open-form .complaint",
    /^처리하지 못했습니다. 이 원인은 영어로만 안내됩니다.\s+--layer does not apply/,
  );
}

const base64 = (content) => Buffer.from(content, "latin1").toString("base64");

/** Requests to open, for which the engine has an error or a note. A bar parts two texts, and a slash two lines. */
const each = (texts, request) => texts.split("|").map((text) => request(text.replaceAll("/", "\n")));
const asInput = (problem) => (text) => ({ file: base64(text), problem });
const asMap = (text) => ({ file: base64(text) });
const asFlags = (flags) => ({ file: base64("S..G\n...."), flags });
const twoFloors = "{'descr': '|u1', 'fortran_order': False, 'shape': (2, 1, 2), }\n";
const mishaps = [
  each("|1|a 2|99999999999999999999 2|0 0|2 2/00|1 2/0|1 2/0/0|1 1/0/0|1 1/x", asInput("2206")),
  each("1 2/3|1 9999999999", asInput("1697")),
  each("|S?G|S?!G|S\xe2\x80\x8bG|S../. G|S .G|x./S.G/...|SSG|a title/S.G|a title/in two lines/S.G/...", asMap),
  each('[[0,1],/[0]]|[[0,"?"]]|[[0,2.5]]|0 2/0 0|0 12/0 0|1 1/1 1/0 0', asMap),
  { ...asMap("2 2\n1 1\n1 1"), flags: "--weighted" },
  each("\0\xff\xfe\x01|P5 9 9 255/|P5 3000 3000 255/", asMap),
  asMap(`\x93NUMPY\x01\0${String.fromCharCode(twoFloors.length)}\0${twoFloors}\0\0\0\0`),
  each("ncols 1/nrows 1/xllcorner 0/yllcorner 0/dx 1/dy 2/5", asMap),
  each("--from 5,0|--to 5,0|--mud|--wall|mud|--to x|--cost a|--budget x|--mean-cost|-h|--radius x|--invert=x", asFlags),
  each("--size 2 --jump-price 1|--size 2 --moves 6|--size 2 --thin-wall 1,0,2,0", asFlags),
  asFlags("--thin-wall 0,0,1,0 ".repeat(65537)),
  each("x|9.x|1.x", (link) => ({ link })),
  { new: { width: 9000, height: 1 } },
  { new: { width: 2000, height: 9, fill: "maze" } },
  { files: each("a.txt|b.txt", (name) => ({ name, content: base64("S.G") })) },
  { ...asMap("S.G"), files: [{ name: "a.txt" }] },
].flat();

/** This holds the table to the engine's words, which may change. */
export async function knowTheUsualMessagesInKorean(user) {
  const ask = (route, request) =>
    fetch(`${user.address}api/v1/${route}`, { method: "POST", body: JSON.stringify(request) }).then((r) => r.json());
  const messages = [];
  for (const request of mishaps) {
    const { message, notes, scene } = await ask("open", request);
    messages.push(...(notes ?? [message ?? (await ask("solve", { scene })).message]));
  }
  assert.deepEqual(
    messages.filter((message) => !inKorean(message)),
    [],
  );
  const isMet = (english) => messages.some((m) => english.split(/\{\w+\}/).every((part) => m.includes(part)));
  assert.deepEqual(
    Object.keys(sentences).filter((english) => !isMet(english)),
    [],
  );
}
