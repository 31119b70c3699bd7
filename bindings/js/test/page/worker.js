import * as sapper from "sapper-pathfinding";
import { check } from "./answers.js";

self.onmessage = ({ data }) => self.postMessage(check(sapper, data));
