// Tells the stories in each browser. Every export of a file in stories/ is one.

import { after, before, describe, test } from "node:test";
import { startChromium, startFirefox } from "./browsers.js";
import { hostSite, startServer } from "./hosts.js";
import * as drawing from "./stories/drawing.js";
import * as files from "./stories/files.js";
import * as judges from "./stories/judges.js";
import * as keeping from "./stories/keeping.js";
import * as korean from "./stories/korean.js";
import * as layout from "./stories/layout.js";
import * as phone from "./stories/phone.js";
import * as rules from "./stories/rules.js";
import * as values from "./stories/values.js";
import { User } from "./user.js";

const all = { ...drawing, ...values, ...keeping, ...files, ...judges, ...rules, ...phone, ...layout, ...korean };

const inFirefox = [
  drawing.drawAndDrag,
  values.refuseAValueAndSayWhy,
  values.takeTheNumberThatWasMeant,
  values.undoTheLastChangeWhereverTheFocusIs,
  keeping.chooseAPointAndKeepItInTheLink,
  keeping.reloadJustAfterAStroke,
  files.openAndSave,
  files.openAMapWithTheFilesThatItNames,
  judges.offerToReadAJudgesInput,
  judges.compareTwoMethods,
  rules.drawALinkWithAPrice,
  rules.drawOnHexagons,
];

// The two forms differ only in how a request reaches the engine, and in how it is stopped.
const onTheStaticSite = [drawing.drawAndDrag, keeping.dropASlowSearch];

const hosts = { server: await startServer(), static: await hostSite() };
const browsers = {
  Chromium: [startChromium, { server: Object.values(all), static: [...onTheStaticSite, files.openAndSave] }],
  Firefox: [startFirefox, { server: inFirefox, static: onTheStaticSite }],
};

describe("the playground", { concurrency: true }, () => {
  after(() => Promise.all(Object.values(hosts).map((host) => host.stop())));
  for (const [name, [start, forms]] of Object.entries(browsers)) {
    describe(name, { concurrency: false }, () => {
      let browser, user;
      before(async () => (user = await User.at((browser = await start()))));
      after(() => browser?.close());
      for (const [form, stories] of Object.entries(forms)) {
        for (const tell of stories) {
          test(`${tell.name} (${name}, ${form})`, (t) => user.arrive(t, hosts[form].address).then(() => tell(user)));
        }
      }
    });
  }
});
