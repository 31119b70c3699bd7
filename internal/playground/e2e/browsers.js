// Starts the browsers in English, with a light theme, and with reduced motion, which keeps a replay from playing.

import puppeteer from "puppeteer-core";
import which from "which";

function programOf(variable, names) {
  const path = process.env[variable] ? which.sync(process.env[variable]) : names.map(onPath).find(Boolean);
  if (!path) throw new Error(`install ${names[0]}, or name it in ${variable}`);
  return path;
}

const onPath = (name) => which.sync(name, { nothrow: true });

export const startChromium = () =>
  puppeteer.launch({
    executablePath: programOf("SAPPER_BROWSER", ["chromium", "chromium-browser", "google-chrome", "chrome"]),
    args: [
      "--accept-lang=en",
      "--force-prefers-reduced-motion",
      "--disable-gpu",
      "--disable-component-update",
      ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []), // As root, Chromium starts in no other way.
    ],
  });

export const startFirefox = () =>
  puppeteer.launch({
    browser: "firefox",
    executablePath: programOf("SAPPER_FIREFOX", ["firefox", "firefox-esr"]),
    extraPrefsFirefox: {
      "intl.accept_languages": "en",
      "ui.prefersReducedMotion": 1,
      "ui.systemUsesDarkTheme": 0,
      "browser.download.alwaysOpenPanel": false, // It would take the focus.
    },
  });
