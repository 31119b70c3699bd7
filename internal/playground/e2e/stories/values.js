import { block } from "../maps.js";

export async function refuseAValueAndSayWhy(user) {
  for (const typed of ["0.5", "2.5", "-4", "", "1e", "2.00000001", "2,5", "1000000001"]) {
    await user.page.$eval("#notice", (notice) => notice.replaceChildren());
    await user.type("#break-price", typed);
    await user.reads("#notice", "Break takes a whole number from 0 to 1,000,000,000. It is still 2.");
    await user.sees("#break-price", "value", "2");
  }
  await user.sees("#undo", "disabled", true); // No prefix of any of them was taken.
  await user.brush("road");
  await user.type("#brush-value", "7", "Enter");
  await user.reads("#notice", "cost takes a number from 0.001 to 1. It is still 0.5.");
  await user.click("#new");
  await user.type("#new-width", "2.00000001", "Enter");
  await user.reads("#new-form .complaint", "Width takes a whole number from 1 to 8,192.");
}

export async function takeTheNumberThatWasMeant(user) {
  await user.open("S.\n.G\n", { flags: "--moves 8 --diagonal 1.25" });
  await user.type("#diagonal", "1,500"); // The other reading is out of range.
  await user.answers("1.5");
  await user.type("#diagonal", "abc");
  await user.reads("#notice", "Diagonal takes a number from 1 to 2. It is still 1.5.");
  await user.type("#diagonal", "√2");
  await user.answers("1.414");
  await user.type("#budget", "1,000", "ArrowUp");
  await user.sees("#budget", "ariaValueNow", "1001");
  await user.brush("mud");
  await user.type("#brush-value", "2,5");
  await user.type("#brush-value", "2,500");
  await user.reads("#notice", "2,500 could be 2.5 or 2500. Type one of those. It is still 2.5.");
}

export async function undoTheLastChangeWhereverTheFocusIs(user) {
  await user.type("#break-price", "3");
  await user.focus("#moves");
  await user.press("ArrowDown");
  await user.sees("#moves", "value", "eight");
  await user.press("Control+z");
  await user.sees("#moves", "value", "four");
  await user.sees("#break-price", "value", "3");

  await user.type("#budget", "77", "Control+z"); // This takes back the typing alone.
  await user.sees("#budget", "value", "10");
  await user.sees("#break-price", "value", "3");
  await user.type("#budget", "77", "");
  const inKorean = { key: "ㅋ", code: "KeyZ", ctrlKey: true, bubbles: true };
  await user.page.$eval("#budget", (field, keys) => field.dispatchEvent(new KeyboardEvent("keydown", keys)), inKorean);
  await user.sees("#budget", "value", "10");
  await user.sees("#break-price", "value", "3");
  await user.press("Control+z");
  await user.sees("#break-price", "value", "2");
}

export async function keepTheBudgetWhenTheQuestionChanges(user) {
  await user.open(block);
  await user.click("#question [value=tradeoffs]");
  await user.reads("#offer", "A budget of 0 buys nothing: lift it");
  await user.click("#question [value=shortest]");
  await user.answers("9");
  await user.sees("#unlimited", "checked", false);
}
