// One process, so that every test shares one Chromium and one server.

import { after } from "node:test";

import "./playing.js";
import "./phone.js";
import "./layout.js";
import "./keys.js";
import "./keeping.js";
import "./returning.js";
import "./files.js";
import "./page.js";
import { shutDown } from "./support/visitor.js";

after(shutDown);
