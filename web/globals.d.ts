/** How the app and the loader reach page.js, whose built file has a name that they cannot know. */
declare var lifescopePage: typeof import("./page.js").page;
declare var lifescopeStorage: typeof import("./storage.js").storage;
declare var lifescopeControls: unknown[] | undefined;
