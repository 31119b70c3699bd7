// Korean for the engine's usual errors and notes, which it writes in English.

/**
 * A {cause} and an {advice} are messages in their turn. Any other hole takes one word or
 * quotation, or a list of flags, so that no English sentence can slip through it.
 * @type {Record<string, string>}
 */
export const sentences = {
  "line {line}, column {column}: {cause}": "{line}번째 줄 {column}번째 글자: {cause}",
  "line {line}, row {row}, column {column}: {cause}": "{line}번째 줄({row}행) {column}번째 칸: {cause}",
  "line {line}, row {row}: {cause}": "{line}번째 줄({row}행): {cause}",
  "line {line}: {cause}": "{line}번째 줄: {cause}",
  "{cause}; {advice}": "{cause} {advice}",

  // A judge's input
  "the input is empty": "입력이 비어 있습니다.",
  "{problem} begins with {header}": "{problem}의 첫 줄은 {header}입니다.",
  "{problem} begins with {header}, not {text}": "{problem}의 첫 줄은 {header}인데, 입력은 {text}입니다.",
  "{name} {text} is not a whole number of 0 or more": "{name}의 값 {text}은(는) 0 이상의 정수가 아닙니다.",
  "{name} {text} is too large": "{name}의 값 {text}은(는) 너무 큽니다.",
  "a map needs at least one row and one column": "행과 열이 하나 이상 있어야 합니다.",
  "the input ends after {n} of the header's {rows} rows": "첫 줄에 적힌 {rows}행 중 {n}행만 있습니다.",
  "the row has {n} cells, but the header gives {columns} columns": "첫 줄에는 {columns}열인데, 이 행은 {n}칸입니다.",
  "width and height are swapped in the header: {problem} expects {header}, and the map has {rows} rows of {columns} columns":
    "가로와 세로가 바뀌었습니다. {problem}의 첫 줄은 {header}이고, 지도는 {rows}행 {columns}열입니다.",
  "{text} follows the last of the header's {rows} rows": "첫 줄에 적힌 {rows}행 뒤에 {text}이(가) 더 있습니다.",
  "{text} follows N and K, which are the whole input": "입력은 N과 K뿐인데, {text}이(가) 더 있습니다.",
  "{text} is not a cell": "{text}은(는) 칸이 아닙니다.",
  "in {problem}, {floor} is floor and {wall} is a wall": "{problem}에서 바닥은 {floor}, 벽은 {wall}입니다.",
  "position {n} is past the playground's limit of {most}": "위치 {n}은(는) 한도인 {most}보다 큽니다.",

  // A map
  "the map is empty": "지도가 비어 있습니다.",
  "unknown character {text}": "{text}은(는) 모르는 문자입니다.",
  "unknown character {text} ({code})": "{text}({code})은(는) 모르는 문자입니다.",
  "say what it is with {flags} or {others}": "{flags} 또는 {others} 옵션으로 뜻을 정해 주세요.",
  "say what each such character is with {flags} or {others}": "{flags} 또는 {others} 옵션으로 뜻을 정해 주세요.",
  "a space is floor only in a map with no '.' or '0'": "공백은 '.'과 '0'이 없는 지도에서만 바닥입니다.",
  "rows of unequal length: this is {n} wide, but the first (line {line}) is {width}":
    "행의 길이가 다릅니다. 이 행은 {n}칸인데, 첫 행({line}번째 줄)은 {width}칸입니다.",
  "line {line} may be the map's size": "{line}번째 줄은 지도의 크기일 수도 있습니다.",
  "skip it with {flags}, or keep it as a row with {others}":
    "건너뛰려면 {flags} 옵션을, 지도의 행으로 읽으려면 {others} 옵션을 주세요.",
  "if line {line} is a heading, skip it with {flags}": "{line}번째 줄이 제목이라면 {flags} 옵션으로 건너뛰세요.",
  "if spaces were stripped from the ends of the rows, say {flags}": "행 끝의 공백이 잘렸다면 {flags} 옵션을 주세요.",
  "the number {n} is not a single digit": "{n}은(는) 한 자리 숫자가 아닙니다.",
  "read the numbers as costs with {flags}": "숫자가 이동 비용이라면 {flags} 옵션을 주세요.",
  "read the numbers as costs with {flags}, or as tiles by listing the walls, as in {others}":
    "숫자가 이동 비용이라면 {flags} 옵션을, 타일 번호라면 {others}처럼 벽의 번호를 주세요.",
  "{text} is neither one character nor a number": "{text}은(는) 문자 하나도 숫자도 아닙니다.",
  "if {text} is a cell and not a separator, say so with {flags}":
    "{text}이(가) 구분자가 아니라 칸이라면 {flags} 옵션을 주세요.",
  "the {format} picture is truncated{detail}": "{format} 그림이 중간에 잘려 있습니다.",
  "this is neither a PNG, JPEG, GIF, BMP or PGM picture, nor a NumPy array, nor text in UTF-8 or in UTF-16 with a byte order mark":
    "읽을 수 없는 파일입니다. 그림(PNG, JPEG, GIF, BMP, PGM), NumPy 배열, 텍스트(UTF-8, BOM이 있는 UTF-16)를 열 수 있습니다.",
  "a map of {size} is past the limit of {most} cells": "{size} 지도는 한도인 {most}칸보다 큽니다.",
  "a map of {size} is past the playground's limit of {most} cells, or {side} a side":
    "{size} 지도는 한도({most}칸, 한 변 {side}칸)보다 큽니다.",
  "a generated map has at most {side} cells a side": "벽을 만들어 넣는 지도는 한 변이 {side}칸 이하여야 합니다.",
  "the map has more than {most} thin walls, which is the playground's limit": "얇은 벽이 한도인 {most}개보다 많습니다.",
  "start {cell} is outside the {size} map": "출발점 {cell}이(가) {size} 지도 밖에 있습니다.",
  "goal {cell} is outside the {size} map": "도착점 {cell}이(가) {size} 지도 밖에 있습니다.",

  // Flags and rules
  "unknown flag: {flag}": "{flag} 옵션은 없습니다.",
  "the playground has no {flag}": "플레이그라운드에는 {flag} 옵션이 없습니다.",
  "the map has {n} floors": "이 지도는 {n}층입니다.",
  "the grid's cells are oblong": "이 격자의 칸은 정사각형이 아닙니다.",
  "sapper solve has": "sapper solve에서는 쓸 수 있습니다.",
  "flag needs an argument: {flag}": "{flag} 옵션에는 값이 필요합니다.",
  "{text} is not a flag": "{text}은(는) 옵션이 아닙니다.",
  "invalid argument {text} for {flag} flag: {cause}": "{flag} 옵션에 {text}을(를) 쓸 수 없습니다. {cause}",
  "for a list of the flags, run sapper solve --help": "옵션 목록은 sapper solve --help로 볼 수 있습니다.",
  "want a number": "숫자를 적어 주세요.",
  "want true or false": "true 또는 false를 적어 주세요.",
  "want X,Y": "X,Y 꼴로 적어 주세요.",
  "want one character, = and a number, such as w=3": "w=3처럼 문자 하나, =, 숫자 순으로 적어 주세요.",
  "want a whole number, {least} or more": "{least} 이상의 정수를 적어 주세요.",
  "a unit of size {n} cannot have a jump price": "크기가 {n}인 유닛은 점프할 수 없습니다.",
  "a unit of size {n} does not go with hexagons": "크기가 {n}인 유닛은 육각형 지도에서 쓸 수 없습니다.",
  "a unit of size {n} does not go with thin walls or one-way cells":
    "크기가 {n}인 유닛은 얇은 벽이나 일방통행과 함께 쓸 수 없습니다.",

  // A link
  "the link does not begin with a version": "링크가 버전 번호로 시작하지 않습니다.",
  "the link has version {version}, and this Sapper reads up to version {most}":
    "링크의 버전은 {version}인데, 이 Sapper는 버전 {most}까지 읽습니다.",
  "the link is damaged or cut short": "링크가 손상되었거나 잘렸습니다.",

  // Notes
  "line {line} is skipped as a title": "{line}번째 줄은 제목으로 보고 건너뛰었습니다.",
  "lines {line} to {last} are skipped as a title": "{line}~{last}번째 줄은 제목으로 보고 건너뛰었습니다.",
  "a corner is a wall": "모서리 칸이 벽입니다.",
  "if 0 is the wall in this map, open it with {flags}": "0이 벽인 지도라면 {flags} 옵션으로 여세요.",
  "the playground has one start and one goal, so it takes the first of each":
    "출발점과 도착점은 하나씩만 쓸 수 있어 첫 번째 것을 골랐습니다.",
  "the text is taken for the map, not a file": "파일이 아니라 텍스트를 지도로 열었습니다.",
  "of these files, {name} is taken for the map": "고른 파일 중 {name}을(를) 지도로 열었습니다.",
};

const quotation = String.raw`"(?:[^"\\]|\\.)*"…?|'(?:[^'\\]|\\.)+'`;
const word = `${quotation}|[^ ]+`;
const flagList = `--[^ ]+(?: (?:--[^ ]+|[0-9]+|${quotation}))*`;
/** @type {Record<string, string>} */
const holes = { cause: ".+?", advice: ".+", detail: ".*", flags: flagList, others: flagList };

const patterns = Object.entries(sentences).map(([english, korean]) => {
  const literal = english.replace(/[().]/g, "\\$&");
  const source = literal.replace(/\{(\w+)\}/g, (_, name) => `(?<${name}>${holes[name] ?? word})`);
  return { pattern: new RegExp(`^${source}$`), korean };
});

/** Returns nothing unless it knows the whole message. @param {string} message @returns {string | undefined} */
export function inKorean(message) {
  for (const { pattern, korean } of patterns) {
    const match = pattern.exec(message);
    if (!match) continue;
    /** @type {Record<string, string | undefined>} */
    const values = { ...match.groups };
    for (const name of ["cause", "advice"]) if (values[name]) values[name] = inKorean(values[name]);
    if (!Object.values(values).includes(undefined))
      return korean.replace(/\{(\w+)\}/g, (_, name) => values[name] ?? "");
  }
  return undefined;
}
