// The page that a greeting's link opens. With no greeting in its address, it makes one.

import { greetingIn } from "./link.js";
import { Theatre } from "./theatre.js";

const theatre = new Theatre({});

function follow() {
  try {
    if (location.hash) theatre.show(greetingIn(location.hash));
    else theatre.compose();
  } catch (error) {
    theatre.compose(/** @type {Error} */ (error).message);
  }
}
addEventListener("hashchange", follow);
follow();
