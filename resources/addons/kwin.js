// Tells Assistant of the open windows, and only when it asks. Assistant puts ASKER and FIRST_REQUEST above this.
//
// A script can call out, but cannot be called. So each answer is a call, whose reply is the next request.

const isPlasma6 = typeof workspace.windowList === "function";

function windows() {
    const all = isPlasma6 ? workspace.windowList() : workspace.clientList();
    return Array.from(all).filter(window => window.normalWindow || window.dialog || window.active);
}

function handleOf(window) {
    return parseInt(String(window.internalId).replace(/[^0-9a-f]/g, "").slice(0, 12), 16);
}

function activate(handle) {
    const window = windows().find(each => handleOf(each) === handle);
    if (window) {
        workspace[isPlasma6 ? "activeWindow" : "activeClient"] = window;
    }
}

function describe(window) {
    return {
        handle: handleOf(window),
        app: String(window.resourceClass),
        alias: String(window.resourceName),
        pid: window.pid,
        title: window.caption,
        fullscreen: window.fullScreen,
        focused: window.active,
    };
}

function serve(request) {
    if (request) {
        activate(Number(request));
    }
    const answer = JSON.stringify(windows().map(describe));
    callDBus(ASKER, "/local/assistant/Windows", "local.assistant.Windows", "Answer", answer, serve);
}

serve(FIRST_REQUEST);
