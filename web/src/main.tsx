import "./theme/index.css";
import "./app/app.css";
import { render } from "preact";
import { keepAddressForwardable } from "./app/address";
import { App } from "./app/App";
import { offerInstall, resyncOnWaking, stayAwakeDuringHands } from "./app/device";
import { reloadWhenStale } from "./app/freshness";
import { startSession } from "./app/session";
import { guardTaps } from "./app/tapGuard";

reloadWhenStale();
startSession();
resyncOnWaking();
stayAwakeDuringHands();
offerInstall();
guardTaps();
keepAddressForwardable();
render(<App />, document.getElementById("app") ?? document.body);
