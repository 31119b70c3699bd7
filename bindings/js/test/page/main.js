import * as sapper from "sapper-pathfinding";
import { check } from "./answers.js";

window.checkAll = async (cases) => {
  const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  worker.postMessage(cases); // before it has loaded
  const inWorker = await new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = ({ message }) => reject(new Error(message));
  });
  return { inPage: check(sapper, cases), inWorker };
};
