// Starts Python while the rest of the page's modules are still on their way.

import { sharedRuntime } from "./runtime.js";

sharedRuntime().ready.catch(() => {}); // the page shows a failure once it is there to
