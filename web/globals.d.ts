/** How the app and the scripts reach each other, since their built files have names that they cannot know. */
declare var lifescopePage: typeof import("./page.js").page;
declare var lifescopeStorage: typeof import("./storage.js").storage;
declare var lifescopeControls: unknown[] | undefined;
declare var lifescopeTyping: typeof import("./typing.js").typing;
declare var lifescopeLifecycle: typeof import("./lifecycle.js").lifecycle;
declare var lifescopeWithGesture: typeof import("./gesture.js").withGesture;
declare var lifescopeWorkers: typeof import("./workers.js").workers;
declare var lifescopeMirror: typeof import("./mirror.js").mirror;
declare var lifescopeCover: typeof import("./cover.js").cover;
declare var lifescopeFiles: typeof import("./files.js").files;
/** In a worker that has imported it. */
declare var wasmoon: typeof import("wasmoon");
