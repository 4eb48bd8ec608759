// Runs the C# program that writes the projects (runtimes/repro). It is built on first use, since
// whoever exports a project has the .NET SDK.
#ifndef REPRO_GENERATOR_H
#define REPRO_GENERATOR_H

#include "base/home.h"
#include "result/fields.h"

// Adds the folders that the generator needs to the request. The answer is a list with an entry for
// each of its `cases`, and the caller frees it. NULL after a failure.
json_t *generator_run(const struct home *home, json_t *request, struct error *error);

#endif
