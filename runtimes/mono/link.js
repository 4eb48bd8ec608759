/* global Module, readyPromise */
/* exported _scriptDir */
// Emscripten 3.1.58 dropped two names that .NET 10, built with 3.1.56, still uses.
var _scriptDir;
Module.ready = readyPromise;
