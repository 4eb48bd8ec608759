// Hosts the agent as a native program does: through hostfxr, with no managed entry point.
// Its arguments are the folder of the runtime's files, and that of the agent.
#include <dlfcn.h>
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    LONGEST_PATH = 4096,
    LOAD_ASSEMBLY_AND_GET_FUNCTION_POINTER = 5, // of hostfxr_delegate_type
};

static int fail(const char *what)
{
    fprintf(stderr, "native-host: %s\n", what);
    return EXIT_FAILURE;
}

static void *open_hostfxr(const char *runtime)
{
    char pattern[LONGEST_PATH];
    glob_t found;
    snprintf(pattern, sizeof pattern, "%s/../../../host/fxr/*/libhostfxr.*", runtime);
    if (glob(pattern, 0, NULL, &found) != 0)
        return NULL;
    void *library = dlopen(found.gl_pathv[0], RTLD_NOW);
    globfree(&found);
    return library;
}

int main(int argc, char **argv)
{
    if (argc != 3)
        return fail("usage: native-host RUNTIME-FOLDER AGENT-FOLDER/");
    void *hostfxr = open_hostfxr(argv[1]);
    if (!hostfxr)
        return fail("cannot load hostfxr");
    int (*initialize)(const char *, const void *, void **) =
        dlsym(hostfxr, "hostfxr_initialize_for_runtime_config");
    int (*set_property)(void *, const char *, const char *) =
        dlsym(hostfxr, "hostfxr_set_runtime_property_value");
    int (*get_delegate)(void *, int, void *) = dlsym(hostfxr, "hostfxr_get_runtime_delegate");

    char path[LONGEST_PATH];
    void *context;
    snprintf(path, sizeof path, "%sepconform-agent.runtimeconfig.json", argv[2]);
    if (initialize(path, NULL, &context) < 0)
        return fail("hostfxr cannot use the agent's runtimeconfig.json");
    int (*load)(const char *, const char *, const char *, const char *, void *, void *);
    if (set_property(context, "APP_CONTEXT_BASE_DIRECTORY", argv[2]) < 0 ||
        get_delegate(context, LOAD_ASSEMBLY_AND_GET_FUNCTION_POINTER, (void *)&load) < 0)
        return fail("the runtime did not start");
    int (*run)(void *, int);
    snprintf(path, sizeof path, "%sepconform-agent.dll", argv[2]);
    if (load(path, "EpConform.Agent.Conditions, epconform-agent", "RunHosted", NULL, NULL,
             (void *)&run) < 0)
        return fail("cannot load the agent");
    return run(NULL, 0);
}
