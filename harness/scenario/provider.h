// Providers as dotnet-trace spells them, for scenarios and for the command line.
#ifndef SCENARIO_PROVIDER_H
#define SCENARIO_PROVIDER_H

#include "catalogue/catalogue.h"
#include "ipc/request.h"

enum {
    PROVIDER_VERBOSE_LEVEL = 5
};

// NAME[:KEYWORDS[:LEVEL[:ARGUMENTS]]]. The default is every keyword, at the verbose level.
bool provider_parse(const struct catalogue *catalogue, const char *text, struct arena *arena,
                    struct ipc_provider *provider, struct error *error);
bool provider_parse_level(const char *text, uint32_t *level, struct error *error);

#endif
